"""Types at a table's console, and knows when the answer is over."""

import math
from collections.abc import Callable

from host_tools.link.client import Line

PROMPT = b"> "
PRACTICE_PROMPT = b"PRACTICE" + PROMPT
CANCEL = b"\x15"  # Ctrl-U
_CANCELLED = b"^C"
_QUIET_SECONDS = 0.1
_PAUSE_SECONDS = 10.0  # within an answer, such as the self-test's
_LONGEST_ANSWER_SECONDS = 60.0
_LONGEST_LINE = 4096


def is_echo(line: bytes) -> bool:
    return not line.strip() or line == _CANCELLED or line.startswith((PROMPT, PRACTICE_PROMPT))


class Typist:
    def __init__(self, line: Line, listen: Callable[[float], bool]) -> None:
        """`listen` reads the line once, gives its text to `hear`, and says whether any came."""
        self.unended = b""
        self._line = line
        self._listen = listen
        self._is_echoed = False
        self._heard_at = -math.inf

    def hear(self, printed: bytes) -> list[bytes]:
        """The lines that this text ends."""
        if printed:
            self._heard_at = self._line.now()
        *ended, rest = (self.unended + printed).split(b"\r\n")
        self.unended = rest[-_LONGEST_LINE:]
        # A lone carriage return erases the prompt.
        lines = [each.rpartition(b"\r")[2] for each in ended]
        self._is_echoed |= any(map(is_echo, lines))
        return lines

    def is_answering(self) -> bool:
        return self._is_echoed and not self._is_answered() and not self._is_silent()

    def type(self, keys: bytes, seconds: float = _LONGEST_ANSWER_SECONDS) -> bool:
        """Listen to the answer for at most this long, and return whether a prompt ended it."""
        self._line.write(keys)
        self._is_echoed = False
        began = self._heard_at = self._line.now()
        while self._line.now() - began < seconds and not self._is_silent():
            if not self._listen(_QUIET_SECONDS) and self._is_answered():
                break
        return self._is_answered()

    def _is_answered(self) -> bool:
        return self._is_echoed and self.unended.endswith(PROMPT)

    def _is_silent(self) -> bool:
        return self._line.now() - self._heard_at > _PAUSE_SECONDS
