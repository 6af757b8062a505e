# The 5 V supply and its fuses. `lammer power` gives the sizes for a table.
connectors:
  SUPPLY_5V:
    type: 5 V, 5 A desktop supply
    mpn: GST40A05-P1J
    show_pincount: false
    pins: [centre, sleeve]
    pinlabels: [5V, GND]
  FUSE_BLOCK:
    type: One 1 A fuse a branch
    show_pincount: false
    pins: [IN, BUS, FU1, FU2-FU6, FU7, FU8]
    pinlabels: [5V, GND, controller, strips, emitters, dice head]
    notes: |
      1000 uF from IN to BUS.
      Every branch has its own ground wire to BUS.
      FU2 to FU8 go on in the sheets
      strips, sensor and serial.
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [38, 39]
    pinlabels: [GND, VSYS]
    notes: |
      Leave VBUS, pin 40, open.
      Pin 36 feeds every 3.3 V part.

cables:
  FEED: {gauge: 18 AWG, length: 0.3, colors: [RD, BK]}
  TO_PICO:
    gauge: 22 AWG
    colors: [BK, RD]
    notes: |
      1N5819 in series with the red wire, band to VSYS.
      It keeps the host's USB out of the 5 V supply.

connections:
  - [SUPPLY_5V: [5V, GND], FEED: [1, 2], FUSE_BLOCK: [5V, GND]]
  - [FUSE_BLOCK: [GND, controller], TO_PICO: [1, 2], PICO: [GND, VSYS]]
