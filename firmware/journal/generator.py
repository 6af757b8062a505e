"""All that the table draws at random: a chain of HMACs under a key of its own.

A Pico's `os.urandom` is weak, so it is only stirred in. The key makes the output unpredictable, and
a count of boots keeps it from repeating, even when the journal has no room to record one.
"""

import os

from firmware import const
from firmware.journal.storage import BOOTS_ADDRESS
from firmware.mac import Mac

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.journal.storage import Memory


class Generator:
    def __init__(self, key: Mac) -> None:
        self._mac = key.derive(b"random")
        self._state = b""

    def count_boot(self, memory: "Memory") -> None:
        count = bytearray(8)
        memory.read(BOOTS_ADDRESS, count)
        # The high byte goes first, so a torn write never lowers the count.
        self._state = ((int.from_bytes(count, "big") + 1) % (1 << 64)).to_bytes(8, "big")
        memory.write(BOOTS_ADDRESS, self._state)

    def take(self, *moment: object) -> bytes:
        """32 bytes. `moment` is whatever else sets this call apart, such as the time."""
        self._state = self._mac.of(self._state + os.urandom(16) + str(moment).encode())
        return self._state

    def below(self, count: int, *moment: object) -> int:
        while True:
            byte = self.take(*moment)[0]
            # The last few values would favour the low numbers, so they are drawn again.
            if byte < 256 - 256 % count:
                return byte % count
