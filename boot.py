"""Runs first after any reset: put every output in its safe state.

It imports nothing of ours. If it failed, MicroPython would skip main.py and open the REPL.
"""

from machine import Pin

MOTOR = 14
FRAM_CS = 5
STRIPS = (16, 17, 18, 19, 20)

Pin(MOTOR, Pin.OUT, value=0)
Pin(FRAM_CS, Pin.OUT, value=1)
for gpio in STRIPS:
    Pin(gpio, Pin.OUT, value=0)
