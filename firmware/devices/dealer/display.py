"""Keeps the dealer's display showing four lines, one row of I2C a pass."""

from firmware.board.us2066 import COLUMNS, ROWS, Us2066

_EVERY_ROW = (1 << ROWS) - 1


class Display:
    def __init__(self, controller: Us2066) -> None:
        self.working = False
        self._controller = controller
        self._lines = [""] * ROWS
        self._stale = _EVERY_ROW  # one bit a row
        self._seconds = 0
        self.each_second()

    def show(self, lines: list[str]) -> None:
        for row in range(ROWS):
            line = lines[row] if row < len(lines) else ""
            if line != self._lines[row]:
                self._lines[row] = line
                self._stale |= 1 << row

    def send_row(self) -> bool:
        """Send one stale row, and return whether there was one."""
        if not self._stale or not self.working:
            return False
        row = 0
        while not self._stale >> row & 1:
            row += 1
        try:
            self._controller.write_row(row, self._lines[row])
            self._stale &= ~(1 << row)
        except OSError:
            self.working = False
        return True

    def each_second(self) -> None:
        """Rewrite a row, which finds a display that has gone; or try one that may be back."""
        self._seconds = (self._seconds + 1) % ROWS
        self._stale |= 1 << self._seconds
        # A display that lost power for a moment answers, but stays dark until it is set up again.
        if self.working and self._seconds:
            return
        try:
            self._controller.start()
        except OSError:
            self.working = False
            return
        if not self.working:
            self.working = True
            self._stale = _EVERY_ROW


def wrap(text: str) -> list[str]:
    """Break text between words into rows of the display's width."""
    rows = [""]
    for word in text.split():
        if rows[-1] and len(rows[-1]) + 1 + len(word) > COLUMNS:
            rows.append("")
        rows[-1] += " " + word if rows[-1] else word
    return rows
