"""Stands in for micropython-lib's `neopixel`, which a Pico has frozen in and the Unix port lacks.

It has only what the firmware uses. The emulated-Pico tests run the real one.
"""

from host_tools.simulator.rig.fake_machine import Pin, bitstream


class NeoPixel:
    ORDER = (1, 0, 2, 3)

    def __init__(self, pin: Pin, n: int, timing: tuple[int, ...]) -> None:
        self.buf = bytearray(3 * n)
        self._pin = pin
        self._timing = timing

    def __len__(self) -> int:
        return len(self.buf) // 3

    def write(self) -> None:
        bitstream(self._pin, 0, self._timing, self.buf)
