# The dealer's keypad and display.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [9, 10, 13, 36]
    pinlabels: [PANEL_SDA, PANEL_SCL, GND, 3V3]
    notes: 2.2 k from each of SDA and SCL to 3V3.
  SCANNER:
    type: Keypad controller, address 0x34
    mpn: TCA8418RTWR
    show_pincount: false
    pins: [SDA, SCL, GND, VCC, ROW0, ROW1, ROW2, ROW3, COL0, COL1, COL2, COL3]
    notes: |
      4.7 k from /RESET to VCC. Leave /INT open.
      100 nF from VCC to GND.
  KEYPAD:
    type: 4 by 4 matrix, by the keys on each line
    mpn: 96BB2-006-R
    show_pincount: false
    pins: ["1 2 3 A", "4 5 6 B", "7 8 9 C", "* 0 # D", "1 4 7 *", "2 5 8 0", "3 6 9 #", "A B C D"]
  DISPLAY:
    type: 20 by 4 OLED, address 0x3C
    mpn: NHD-0420CW-AW3
    show_pincount: false
    pins: [8, 7, 1, 2, 9, 16, 18]
    pinlabels: [SDA in, SCL, VSS, VDD, SDA out, /RES, BS1]
    notes: |
      Join pins 8 and 9. Tie 18 to VDD.
      4.7 k from 16 to VDD, and 1 uF from 16 to VSS.
      Ground pins 3-6, 10-15, 17, 19 and 20.
      100 nF from VDD to VSS.

cables:
  I2C1: {gauge: 24 AWG, length: 0.5, colors: [BU, YE, BK, OG]}
  MATRIX: {gauge: 26 AWG, wirecount: 8, color_code: IEC}
  I2C1_ON: {gauge: 24 AWG, length: 0.1, colors: [BU, YE, BK, OG]}

connections:
  - [PICO: [PANEL_SDA, PANEL_SCL, GND, 3V3], I2C1: [1-4], SCANNER: [SDA, SCL, GND, VCC]]
  - [SCANNER: [SDA, SCL, GND, VCC], I2C1_ON: [1-4], DISPLAY: [SDA in, SCL, VSS, VDD]]
  - - SCANNER: [ROW0, ROW1, ROW2, ROW3, COL0, COL1, COL2, COL3]
    - MATRIX: [1-8]
    - KEYPAD: ["1 2 3 A", "4 5 6 B", "7 8 9 C", "* 0 # D", "1 4 7 *", "2 5 8 0", "3 6 9 #", "A B C D"]
