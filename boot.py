"""Runs first after any reset: put every output in its safe state."""

from machine import Pin

from firmware import pins

Pin(pins.MOTOR, Pin.OUT, value=0)
Pin(pins.FRAM_CS, Pin.OUT, value=1)
for gpio in pins.STRIPS:
    Pin(gpio, Pin.OUT, value=0)
