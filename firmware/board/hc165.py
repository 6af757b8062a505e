"""A chain of 74HC165 shift registers on an SPI bus, in mode 0, checked on every read.

A test byte goes in at the far end, and must come out after the inputs. That shows a break, and a
chain that is too long or too short. It changes on every read, so that a dead load line, which
returns the last test bytes in place of the inputs, shows too.
"""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import SPI, Pin

_TEST_BYTES = (0xA5, 0x5A)


class Hc165Chain:
    def __init__(self, spi: "SPI", load: "Pin", registers: int) -> None:
        self._spi = spi
        self._load = load
        self._registers = registers
        self._tests = [bytearray([byte] * (registers + 1)) for byte in _TEST_BYTES]
        self._stale = [
            bytearray([_TEST_BYTES[1 - turn]] * registers + [_TEST_BYTES[turn]]) for turn in (0, 1)
        ]
        self._turn = 0
        self._looked_stale = False
        # One byte a register, nearest first, with input A in bit 0. The test byte follows.
        self.levels = bytearray(registers + 1)

    def read(self) -> bool:
        """Fill `levels`. False means that they are not the inputs."""
        turn = self._turn = 1 - self._turn
        self._load(0)
        self._load(1)
        self._spi.write_readinto(self._tests[turn], self.levels)
        # Real inputs may match one test byte, but not both in turn.
        stale = self.levels == self._stale[turn]
        dead_load = stale and self._looked_stale
        self._looked_stale = stale
        sound = self.levels[self._registers] == _TEST_BYTES[turn] and not dead_load
        self.levels[self._registers] = 0
        return sound
