# The shift registers that read the bet sensors. Only the two ends are drawn.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [14, 17, 16, 18, 36, 15]
    pinlabels: [CHAIN_SCK, CHAIN_LOAD, CHAIN_MISO, GND, 3V3, CHAIN_MOSI]
    notes: |
      4.7 k from each of CHAIN_LOAD
      and CHAIN_MISO to 3V3.
      100 ohms in series with CHAIN_SCK.
  NEAREST:
    type: "74HC165: first wager, spots 1 to 8"
    mpn: SN74HCS165DR
    show_pincount: false
    pins: [2, 1, 9, 10, 8, 16]
    pinlabels: [CLK, SH//LD, QH, SER, GND, VCC]
    notes: |
      On every register: tie CLK INH,
      pin 15, to GND; 100 nF from VCC to GND.
  FARTHEST:
    type: "74HC165: last wager, last spots"
    mpn: SN74HCS165DR
    show_pincount: false
    pins: [2, 1, 9, 8, 16, 10]
    pinlabels: [CLK, SH//LD, QH, GND, VCC, SER]

cables:
  SPI1: {gauge: 24 AWG, colors: [YE, WH, GN, BK, OG]}
  HOP:
    gauge: 24 AWG
    colors: [YE, WH, GN, BK, OG]
    notes: Repeat for each register between.
  LOOP_TEST: {gauge: 24 AWG, colors: [BU], notes: Runs beside the others.}

connections:
  - - PICO: [CHAIN_SCK, CHAIN_LOAD, CHAIN_MISO, GND, 3V3]
    - SPI1: [1-5]
    - NEAREST: [CLK, SH//LD, QH, GND, VCC]
  - [NEAREST: [CLK, SH//LD, SER, GND, VCC], HOP: [1-5], FARTHEST: [CLK, SH//LD, QH, GND, VCC]]
  - [PICO: [CHAIN_MOSI], LOOP_TEST: [1], FARTHEST: [SER]]
