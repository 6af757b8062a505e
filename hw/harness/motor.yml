# The shaker's motor, its low-side switch, and the optocoupler that sees whether it has power.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [20, 18, 19]
    pinlabels: [MOTOR_SENSE, GND, MOTOR]
    notes: 4.7 k from MOTOR_SENSE to 3V3.
  SUPPLY_12V:
    type: 12 V desktop supply
    mpn: GST25A12-P1J
    show_pincount: false
    pins: [sleeve, centre]
    pinlabels: [GND, 12V]
    notes: 1 A fuse, FU9, in the 12 V lead.
  OPTO:
    type: Optocoupler
    mpn: LTV-817
    show_pincount: false
    pins: [4, 3, 1, 2]
    pinlabels: [collector, emitter, anode, cathode]
    notes: 2.2 k in series with the anode.
  MOSFET:
    type: N-channel, logic level
    mpn: IRLML6344TRPBF
    show_pincount: false
    pins: [1, 2, 3]
    pinlabels: [gate, source, drain]
    notes: |
      100 ohms in series with the gate.
      4.7 k from gate to source.
  SHAKER:
    type: 12 V brushed motor
    show_pincount: false
    pins: [plus, minus]
    notes: |
      1N5819 across it, band to plus.
      100 nF across it.

cables:
  SENSE: {gauge: 26 AWG, colors: [GN, BK]}
  GATE: {gauge: 26 AWG, colors: [WH, BK]}
  RETURN: {gauge: 22 AWG, colors: [BK]}
  ACROSS: {gauge: 26 AWG, colors: [YE, BU]}
  DRIVE: {gauge: 22 AWG, length: 3, colors: [YE, BU]}

connections:
  - [PICO: [MOTOR_SENSE, GND], SENSE: [1, 2], OPTO: [collector, emitter]]
  - [PICO: [MOTOR, GND], GATE: [1, 2], MOSFET: [gate, source]]
  - [SUPPLY_12V: [GND], RETURN: [1], MOSFET: [source]]
  - [SUPPLY_12V: [12V], DRIVE: [1], SHAKER: [plus]]
  - [MOSFET: [drain], DRIVE: [2], SHAKER: [minus]]
  - [OPTO: [anode, cathode], ACROSS: [1, 2], SHAKER: [plus, minus]]
