"""A TCA8418 keypad controller with a 4 by 4 keypad on it."""

_LEGENDS = ("123A", "456B", "789C", "*0#D")
_KEY_EVENT = 0x04
_ROWS_IN_MATRIX = 0x1D
_COLUMNS_IN_MATRIX = 0x1E
_QUEUE_LENGTH = 10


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
        if row_scanned and column_scanned and len(self._queue) < _QUEUE_LENGTH:
            self._queue.append((0x80 if down else 0) | (10 * row + column + 1))

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        if len(data) > 1:
            self._registers[self._pointer] = data[-1]

    def read(self) -> int:
        if self._pointer == _KEY_EVENT:
            return self._queue.pop(0) if self._queue else 0
        return self._registers[self._pointer]
