# Each switch closes to ground, so a cut wire reads as key off, door open or dome open.
connectors:
  PICO:
    type: Pico or Pico 2, by header pin
    show_pincount: false
    pins: [27, 28, 29, 31, 32, 33]
    pinlabels: [KEY_SWITCH, GND, DOOR, SERVICE_JUMPER, DOME, AGND]
    notes: 4.7 k from each of the four inputs to 3V3.
  KEY:
    type: Supervisor's key switch
    show_pincount: false
    pins: ["NO", COM]
    notes: Closed while the key is on.
  CABINET:
    type: Door switch
    mpn: SS-5GL
    show_pincount: false
    pins: ["NO", COM]
    notes: Closed while the door is shut.
  JUMPER:
    type: Service jumper, inside the cabinet
    show_pincount: false
    pins: [A, B]
    notes: Off for play.
  SHAKER_DOME:
    type: Dome switch
    mpn: SS-5GL
    show_pincount: false
    pins: ["NO", COM]
    notes: Closed while the dome is shut.

cables:
  KEY_PAIR: &pair {gauge: 24 AWG, colors: [WH, BK]}
  DOOR_PAIR: *pair
  JUMPER_PAIR: *pair
  DOME_PAIR: *pair

connections:
  - [PICO: [KEY_SWITCH, GND], KEY_PAIR: [1, 2], KEY: ["NO", COM]]
  - [PICO: [DOOR, GND], DOOR_PAIR: [1, 2], CABINET: ["NO", COM]]
  - [PICO: [SERVICE_JUMPER, AGND], JUMPER_PAIR: [1, 2], JUMPER: [A, B]]
  - [PICO: [DOME, AGND], DOME_PAIR: [1, 2], SHAKER_DOME: ["NO", COM]]
