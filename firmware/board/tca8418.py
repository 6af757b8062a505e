"""TI TCA8418 keypad controller. It scans, debounces and queues ten events by itself."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import I2C

_ADDRESS = const(0x34)
_KEY_EVENT = const(0x04)
_ROWS_IN_MATRIX = const(0x1D)
_COLUMNS_IN_MATRIX = const(0x1E)
_FOUR_LINES = const(b"\x0f")
_QUEUE_LENGTH = const(10)

PRESSED = 0x80  # in an event; the rest is 10 * row + column + 1


class Tca8418:
    """A 4 by 4 matrix on rows 0 to 3 and columns 0 to 3. Calls raise OSError if it is absent."""

    def __init__(self, i2c: "I2C") -> None:
        self._i2c = i2c
        self._byte = bytearray(1)

    def start(self) -> None:
        """Set up the matrix, and forget keys pressed while nobody was listening."""
        self._i2c.writeto_mem(_ADDRESS, _ROWS_IN_MATRIX, _FOUR_LINES)
        self._i2c.writeto_mem(_ADDRESS, _COLUMNS_IN_MATRIX, _FOUR_LINES)
        for _ in range(_QUEUE_LENGTH):
            self.event()

    def is_set_up(self) -> bool:
        """False after the chip has lost power, when it answers but scans nothing."""
        self._i2c.readfrom_mem_into(_ADDRESS, _ROWS_IN_MATRIX, self._byte)
        return self._byte == _FOUR_LINES

    def event(self) -> int:
        """The oldest event, or 0."""
        self._i2c.readfrom_mem_into(_ADDRESS, _KEY_EVENT, self._byte)
        return self._byte[0]
