# The journal's memory.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [4, 5, 6, 7, 8, 36]
    pinlabels: [FRAM_SCK, FRAM_MOSI, FRAM_MISO, FRAM_CS, GND, 3V3]
  FRAM:
    type: SPI FRAM, 512 KiB
    mpn: MB85RS4MTPF-G-BCERE1
    show_pincount: false
    pins: [6, 5, 2, 1, 4, 8, 3, 7]
    pinlabels: [SCK, SI, SO, /CS, VSS, VDD, /WP, /HOLD]
    notes: |
      4.7 k from /CS to VDD.
      Tie /WP and /HOLD to VDD.
      100 nF from VDD to VSS.

cables:
  SPI0: {gauge: 26 AWG, length: 0.1, colors: [YE, BU, GN, WH, BK, OG]}

connections:
  - - PICO: [FRAM_SCK, FRAM_MOSI, FRAM_MISO, FRAM_CS, GND, 3V3]
    - SPI0: [1-6]
    - FRAM: [SCK, SI, SO, /CS, VSS, VDD]
