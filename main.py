"""Hands the board to the table. The service jumper is the only way to the REPL."""

import sys
import time

import machine
import micropython

# Before anything slow, or a 0x03 byte on the serial line would stop the program.
micropython.kbd_intr(-1)

SERVICE_JUMPER = 26
STATUS_LED = 25

if machine.Pin(SERVICE_JUMPER, machine.Pin.IN, machine.Pin.PULL_UP)():
    try:
        from firmware import app

        # Or each import of a built-in module would first search the flash, which is slow.
        sys.path[:] = [".frozen"]
        app.run()
    except Exception as error:
        # Too little of the program is left to show a fault code, or to record one.
        machine.Pin(STATUS_LED, machine.Pin.OUT, value=1)
        time.sleep_ms(3000)
        print("LOCKED F01 PROGRAM DAMAGED:", repr(error))
    finally:
        machine.reset()
