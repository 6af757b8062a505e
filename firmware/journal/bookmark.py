"""A note of the last record written, kept twice.

A record that fails its tag was either torn by a power cut, and never shown, or has been damaged
since. The bookmark is written after the record and before anything is shown, so it tells which.
"""

import struct
from binascii import crc32

from firmware import const
from firmware.journal.storage import BOOKMARK_ADDRESSES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.journal.storage import Memory

_FORMAT = const("<II")
_BODY_BYTES = const(8)


class Bookmark:
    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self._buffer = bytearray(_BODY_BYTES + 4)
        self._body = memoryview(self._buffer)[:_BODY_BYTES]
        self._spare = 0

    def load(self) -> tuple[int, int] | None:
        """The later copy's record number and end position, or None if neither is sound."""
        latest = None
        for copy, address in enumerate(BOOKMARK_ADDRESSES):
            self._memory.read(address, self._buffer)
            number, position, check = struct.unpack(_FORMAT + "I", self._buffer)
            if check == crc32(self._body) and (latest is None or number > latest[0]):
                latest = (number, position)
                self._spare = 1 - copy
        return latest

    def store(self, number: int, position: int) -> None:
        """Overwrite the older copy, so that a torn write leaves the later one."""
        struct.pack_into(_FORMAT, self._buffer, 0, number, position)
        struct.pack_into("<I", self._buffer, _BODY_BYTES, crc32(self._body))
        self._memory.write(BOOKMARK_ADDRESSES[self._spare], self._buffer)
        self._spare = 1 - self._spare
