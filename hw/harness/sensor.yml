# One bet sensor. Every spot has one for each wager.
connectors:
  FUSE_BLOCK:
    show_pincount: false
    pins: [FU7, BUS]
    pinlabels: [emitters, GND]
  REGISTER:
    type: 74HC165, inputs in order of spot
    mpn: SN74HCS165DR
    show_pincount: false
    pins: [8, 11, 12, 13, 14, 3, 4, 5, 6]
    pinlabels: [GND, "A: spot 1 or 9", "B: 2 or 10", "C: 3 or 11", "D: 4 or 12",
                "E: 5 or 13", "F: 6 or 14", "G: 7 or 15", "H: 8 or 16"]
    notes: 47 k from every input, used or not, to 3.3 V.
  SENSOR:
    type: Reflective sensor
    mpn: TCRT5000L
    show_pincount: false
    pins: [A, K, E, C]
    pinlabels: [anode, cathode, emitter, collector]
    notes: |
      330 ohms in series with the anode.
      A chip pulls the collector low.

cables:
  LIGHT: {gauge: 22 AWG, colors: [RD, BK], notes: Shared by all sensors.}
  SIGNAL: {gauge: 26 AWG, colors: [BK, VT]}

connections:
  - [FUSE_BLOCK: [emitters, GND], LIGHT: [1, 2], SENSOR: [anode, cathode]]
  - [REGISTER: [GND, "A: spot 1 or 9"], SIGNAL: [1, 2], SENSOR: [emitter, collector]]
