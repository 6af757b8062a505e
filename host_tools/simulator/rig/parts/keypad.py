"""A TCA8418 keypad controller with a 4 by 4 keypad on it."""

_LEGENDS = ("123A", "456B", "789C", "*0#D")
_CONFIGURATION = 0x01
_INTERRUPTS = 0x02
_KEY_EVENT = 0x04
_ROWS_IN_MATRIX = 0x1D
_COLUMNS_IN_MATRIX = 0x1E
_QUEUE_LENGTH = 10
_PUSHES_OUT = 0x20  # in the configuration: an overflow drops the oldest event, not the newest
_OVERFLOW = 0x08  # in the configuration and in the interrupts


class Keypad:
    address = 0x34

    def __init__(self) -> None:
        self.attached = True
        self.power_on()

    def power_on(self) -> None:
        self._registers = bytearray(256)
        self._pointer = 0
        self._queue: list[int] = []

    def set_key(self, legend: str, down: bool) -> None:
        row = next(row for row, keys in enumerate(_LEGENDS) if legend in keys)
        column = _LEGENDS[row].index(legend)
        row_scanned = self._registers[_ROWS_IN_MATRIX] >> row & 1
        column_scanned = self._registers[_COLUMNS_IN_MATRIX] >> column & 1
        if not (row_scanned and column_scanned):
            return
        self._queue.append((0x80 if down else 0) | (10 * row + column + 1))
        if len(self._queue) > _QUEUE_LENGTH:
            configuration = self._registers[_CONFIGURATION]
            self._queue.pop(0 if configuration & _PUSHES_OUT else -1)
            # By TI's erratum, an overflow is flagged only with both bits set.
            if configuration & _PUSHES_OUT:
                self._registers[_INTERRUPTS] |= configuration & _OVERFLOW

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        if len(data) > 1 and self._pointer == _INTERRUPTS:
            self._registers[_INTERRUPTS] &= ~data[-1]
        elif len(data) > 1:
            self._registers[self._pointer] = data[-1]

    def read(self) -> int:
        if self._pointer == _KEY_EVENT:
            return self._queue.pop(0) if self._queue else 0
        return self._registers[self._pointer]
