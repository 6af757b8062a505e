"""The map of the FRAM, and its ring of records."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    Bytes = bytes | bytearray | memoryview

    class Memory(Protocol):
        size: int

        def read(self, address: int, into: "bytearray | memoryview") -> None: ...
        def write(self, address: int, data: "Bytes") -> None:
            """Returns only once the bytes have been read back."""


# Address 0 belongs to the driver's self-test.
BOOKMARK_ADDRESSES = (16, 32)
KEY_ID_ADDRESS = 48  # so that a replacement board can be given the right key
BOOTS_ADDRESS = 56
CHECKPOINT_BYTES = 16 * 1024
CHECKPOINT_ADDRESSES = (64, 64 + CHECKPOINT_BYTES)
RING_ADDRESS = 64 + 2 * CHECKPOINT_BYTES


class Ring:
    """The rest of the memory, as a circle of bytes. A position is an offset into it."""

    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self.size = memory.size - RING_ADDRESS

    def distance(self, start: int, end: int) -> int:
        return (end - start) % self.size

    def read(self, position: int, into: memoryview) -> None:
        position %= self.size
        fits = self.size - position
        if len(into) <= fits:
            self._memory.read(RING_ADDRESS + position, into)
        else:
            self._memory.read(RING_ADDRESS + position, into[:fits])
            self._memory.read(RING_ADDRESS, into[fits:])

    def write(self, position: int, data: memoryview) -> None:
        position %= self.size
        fits = self.size - position
        if len(data) <= fits:
            self._memory.write(RING_ADDRESS + position, data)
        else:
            self._memory.write(RING_ADDRESS + position, data[:fits])
            self._memory.write(RING_ADDRESS, data[fits:])
