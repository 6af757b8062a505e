"""Durable state lives in blocks of 32-bit cells, which a checkpoint copies as they are."""

from array import array

from firmware.money import WIDE_BASE

# On a Pico a larger integer is a heap object, so no cell may reach this.
SMALL_INT_LIMIT = 1 << 30


def cells(count: int) -> memoryview:
    """A new block of zeros. Slice it at boot; slicing later would allocate."""
    # A view gives a cell for each byte. Plain bytes would need a second gap as large as the block.
    return memoryview(array("i", memoryview(bytes(count))))


def add_wide(block: memoryview, index: int, amount: int) -> None:
    """Add an amount of either sign to the wide number at `index`, without allocating."""
    low = block[index + 1] + amount % WIDE_BASE
    block[index] += amount // WIDE_BASE + low // WIDE_BASE
    block[index + 1] = low % WIDE_BASE


def write_wide(block: memoryview, index: int, amount: int) -> None:
    block[index] = amount // WIDE_BASE
    block[index + 1] = amount % WIDE_BASE


def read_wide(block: memoryview, index: int) -> int:
    """The wide number at `index`. From SMALL_INT_LIMIT up, it allocates."""
    return block[index] * WIDE_BASE + block[index + 1]


def count_bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count
