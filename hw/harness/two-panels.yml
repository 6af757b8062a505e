# Two panels. Each is wired as on the panel sheet, but to this switch and not to the Pico.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [9, 10, 13, 36, 34]
    pinlabels: [PANEL_SDA, PANEL_SCL, GND, 3V3, PANEL_RESET]
    notes: 2.2 k from each of SDA and SCL to 3V3.
  SWITCH:
    type: I2C switch, address 0x70
    mpn: TCA9548APWR
    show_pincount: false
    pins: [SDA, SCL, GND, VCC, /RESET, SD0, SC0, SD1, SC1]
    notes: |
      Ground A0, A1 and A2. 4.7 k from /RESET to VCC.
      4.7 k from each of SD0, SC0, SD1 and SC1 to VCC.
      100 nF from VCC to GND.
  PANEL_1:
    type: The first end's keypad controller and display
    show_pincount: false
    pins: [SDA, SCL]
    notes: 3V3 and ground come from the Pico.
  PANEL_2:
    type: The second end's keypad controller and display
    show_pincount: false
    pins: [SDA, SCL]
    notes: |
      The Pico cannot feed a second display. Use a 3.3 V
      regulator of 200 mA or more on the controller's 5 V.

cables:
  I2C1: {gauge: 24 AWG, length: 0.1, colors: [BU, YE, BK, OG, WH]}
  END_1: {gauge: 24 AWG, length: 1.5, colors: [BU, YE]}
  END_2: {gauge: 24 AWG, length: 1.5, colors: [BU, YE]}

connections:
  - - PICO: [PANEL_SDA, PANEL_SCL, GND, 3V3, PANEL_RESET]
    - I2C1: [1-5]
    - SWITCH: [SDA, SCL, GND, VCC, /RESET]
  - [SWITCH: [SD0, SC0], END_1: [1-2], PANEL_1: [SDA, SCL]]
  - [SWITCH: [SD1, SC1], END_2: [1-2], PANEL_2: [SDA, SCL]]
