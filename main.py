"""Hands the board to the table. The service jumper is the only way to the REPL."""

import micropython

# First of all, or a 0x03 byte on the serial line would stop the program.
micropython.kbd_intr(-1)

import machine  # noqa: E402

from firmware import pins  # noqa: E402

if machine.Pin(pins.SERVICE_JUMPER, machine.Pin.IN, machine.Pin.PULL_UP)():
    try:
        from firmware import app

        app.run()
    finally:
        machine.reset()
