"""Stands in for the wire: each frame is a line of the file that WIRE_LOG names."""

import os


def neopixel_write(pin, buffer):
    with open(os.environ["WIRE_LOG"], "a", encoding="ascii") as log:
        print(pin.name, buffer.hex(), file=log)
