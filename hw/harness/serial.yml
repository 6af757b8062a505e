# The long link to the host, and the dice head.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [1, 2, 3, 36, 11, 12, 13]
    pinlabels: [LINK_TX, LINK_RX, GND, 3V3, HEAD_TX, HEAD_RX, GND]
    notes: 4.7 k from each of LINK_TX and HEAD_RX to 3V3.
  TRANSCEIVER:
    type: Full-duplex RS-422, always enabled
    mpn: MAX3490ESA+
    show_pincount: false
    pins: [3, 2, 4, 1, 5, 6, 8, 7]
    pinlabels: [DI, RO, GND, VCC, "Y", Z, A, B]
    notes: |
      120 ohms from A to B.
      680 ohms from A to VCC, and from B to GND.
      100 nF from VCC to GND.
  HOST:
    type: Four-wire RS-422 adapter, one a table
    show_pincount: false
    pins: [GND, RX+, RX-, TX+, TX-]
    notes: 120 ohms from RX+ to RX-.
  FUSE_BLOCK:
    show_pincount: false
    pins: [FU8, BUS]
    pinlabels: [dice head, GND]
  HEAD:
    type: Dice head, 3.3 V logic
    show_pincount: false
    pins: [RX, TX, GND, VIN]

cables:
  UART0: {gauge: 26 AWG, colors: [YE, GN, BK, OG]}
  PAIRS: {type: Twisted pairs, gauge: 24 AWG, colors: [BN, WHOG, OG, WHGN, GN]}
  UART1: {gauge: 24 AWG, colors: [YE, GN, BK]}
  HEAD_5V: {gauge: 22 AWG, colors: [BK, RD]}

connections:
  - [PICO: [LINK_TX, LINK_RX, 3, 3V3], UART0: [1-4], TRANSCEIVER: [DI, RO, GND, VCC]]
  - [TRANSCEIVER: [GND, "Y", Z, A, B], PAIRS: [1-5], HOST: [GND, RX+, RX-, TX+, TX-]]
  - [PICO: [HEAD_TX, HEAD_RX, 13], UART1: [1-3], HEAD: [RX, TX, GND]]
  - [FUSE_BLOCK: [GND, dice head], HEAD_5V: [1, 2], HEAD: [GND, VIN]]
