# The LED strips, behind a level shifter.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [21, 22, 24, 25, 26, 23]
    pinlabels: [STRIP_0, STRIP_1, STRIP_2, STRIP_3, STRIP_4, GND]
  SHIFTER:
    type: 3.3 V to 5 V buffer
    mpn: SN74AHCT541N
    show_pincount: false
    pins: [2, 3, 4, 5, 6, 10, 20, 18, 17, 16, 15, 14]
    pinlabels: [A1, A2, A3, A4, A5, GND, VCC, Y1, Y2, Y3, Y4, Y5]
    notes: |
      4.7 k from each of A1 to A5 to GND.
      Tie 1, 7, 8, 9 and 19 to GND.
      330 ohms in series with each Y.
      100 nF from VCC to GND.
  FUSE_BLOCK:
    show_pincount: false
    pins: [FU1, FU2, FU3, FU4, FU5, FU6, BUS]
    pinlabels: [controller, strip 0, strip 1, strip 2, strip 3, strip 4, GND]
  LEDS_0: &strip
    type: WS2812B strip
    show_pincount: false
    pins: [DIN, 5V, GND]
  LEDS_1: *strip
  LEDS_2: *strip
  LEDS_3: *strip
  LEDS_4: *strip

cables:
  DATA: {gauge: 26 AWG, length: 0.1, colors: [BN, YE, GN, BU, VT, BK]}
  LOGIC_5V: {gauge: 22 AWG, colors: [RD]}
  RUN_0: &run {gauge: 22 AWG, length: 3, colors: [GN, RD, BK]}
  RUN_1: *run
  RUN_2: *run
  RUN_3: *run
  RUN_4: *run

connections:
  - - PICO: [STRIP_0, STRIP_1, STRIP_2, STRIP_3, STRIP_4, GND]
    - DATA: [1-6]
    - SHIFTER: [A1, A2, A3, A4, A5, GND]
  - [FUSE_BLOCK: [controller], LOGIC_5V: [1], SHIFTER: [VCC]]
  - [SHIFTER: [Y1], RUN_0: [1], LEDS_0: [DIN]]
  - [FUSE_BLOCK: [strip 0, GND], RUN_0: [2, 3], LEDS_0: [5V, GND]]
  - [SHIFTER: [Y2], RUN_1: [1], LEDS_1: [DIN]]
  - [FUSE_BLOCK: [strip 1, GND], RUN_1: [2, 3], LEDS_1: [5V, GND]]
  - [SHIFTER: [Y3], RUN_2: [1], LEDS_2: [DIN]]
  - [FUSE_BLOCK: [strip 2, GND], RUN_2: [2, 3], LEDS_2: [5V, GND]]
  - [SHIFTER: [Y4], RUN_3: [1], LEDS_3: [DIN]]
  - [FUSE_BLOCK: [strip 3, GND], RUN_3: [2, 3], LEDS_3: [5V, GND]]
  - [SHIFTER: [Y5], RUN_4: [1], LEDS_4: [DIN]]
  - [FUSE_BLOCK: [strip 4, GND], RUN_4: [2, 3], LEDS_4: [5V, GND]]
