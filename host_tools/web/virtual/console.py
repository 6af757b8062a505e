"""A serial terminal on the table's USB port."""

import threading
from collections import deque

from host_tools.link.client import Line

KEPT_LINES = 200
_NAP_SECONDS = 0.03


class SerialConsole:
    """It listens all the time, so that the table's output never backs up."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._last = ""
        self._returned = False  # the cursor is at the start of the last line
        self._screen = threading.Lock()
        self._closing = False
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def close(self) -> None:
        self._closing = True
        self._listener.join()

    def text(self) -> str:
        with self._screen:
            return "\n".join([*self._lines, self._last])

    def enter(self, line: str) -> None:
        self._line.write(line.encode() + b"\r")

    def _listen(self) -> None:
        while not self._closing:
            data = self._line.read(_NAP_SECONDS)
            with self._screen:
                for character in data.decode("ascii", errors="replace"):
                    self._show(character)

    def _show(self, character: str) -> None:
        if character == "\n":
            self._lines.append(self._last)
            self._last = ""
        elif character != "\r":
            self._last = character if self._returned else self._last + character
        self._returned = character == "\r"
