"""Lines typed at a terminal, echoed here in place of by the terminal, so that no PIN is shown."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from host_tools.link.pin_lines import masked

_ERASES = b"\x08\x7f"
_CANCEL = b"\x15"  # Ctrl-U
_END = b"\x04"  # Ctrl-D
# What an arrow key or the like sends, short of its last byte.
_ESCAPING = re.compile(rb"\x1b(O|\[[ -?]{0,16})?")


@contextmanager
def no_echo() -> Iterator[bool]:
    """Yields whether standard input now gives each key unseen, as a pipe and Windows do not."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield False
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    try:
        yield True
    finally:
        # Keys not yet read are dropped, or the shell would show them.
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


class Keyboard:
    def __init__(self, prompt: str) -> None:
        """With no prompt, nothing is shown."""
        self._prompt = prompt
        self._line = b""

    def draw(self) -> None:
        if self._prompt:
            typed = masked(self._line.decode(errors="replace"))
            print(end=f"\r\x1b[K{self._prompt}{typed}", flush=True)

    def readline(self, limit: int) -> bytes:
        """It is empty at the end of the input."""
        escape = b""
        while len(self._line) < limit:
            key = os.read(sys.stdin.fileno(), 1)
            if not key or (key == _END and not self._line):
                return b""
            if key in b"\r\n":
                break
            if _ESCAPING.fullmatch(escape + key):
                escape += key
            elif escape:
                escape = key if _ESCAPING.fullmatch(key) else b""
            elif key in _ERASES or key == _CANCEL:
                self._line = self._line[:-1] if key in _ERASES else b""
            elif key >= b" ":
                self._line += key
            self.draw()
        line, self._line = self._line, b""
        print(end="\n" if self._prompt else "", flush=True)
        return line + b"\n"
