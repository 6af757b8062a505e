"""Line editing for a plain terminal. Output is made a line at a time, as the port has room."""

from firmware import const
from firmware.language.lines import MAX_LINE
from firmware.link.port import Port

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_QUEUE_BYTES = const(256)  # more would only delay the link's frames

_CANCELS = const(b"\x03\x15")  # Ctrl-C, Ctrl-U
_ERASES = const(b"\x08\x7f")
_WITH_A_PIN = (b"staff", b"sign", b"approve")
_ESCAPE = const(0x1B)
_CR = const(13)
_LF = const(10)


class Console:
    def __init__(
        self, port: Port, answer: "Callable[[bytes], Iterator[str | None]]", label: str = ""
    ) -> None:
        """A `label` starts the prompt and every line. An answer gives None while it works."""
        self._port = port
        self._prompt = label.encode() + b"> "
        self._prefix = label.encode() + b" " if label else b""
        self._answer = answer
        # Room for a byte-order mark, and for enough of a long line to have it refused.
        self._line = bytearray(MAX_LINE + 8)
        self._length = 0
        self._unkept = 0  # characters shown after the end of `_line`: a comment, or an excess
        self._previous = 0
        self._escape = 0  # bytes so far of an arrow key's sequence
        self._reply: Iterator[str | None] | None = None
        self._news: Iterator[str] | None = None
        self._prompt_shown = False

    def is_answering(self) -> bool:
        return self._reply is not None

    def has_news(self) -> bool:
        return self._news is not None

    def announce(self, lines: "Iterator[str]") -> None:
        """Print lines that nobody asked for, above whatever is being typed."""
        self._news = lines

    def type(self, byte: int) -> bool:
        """Take one typed byte, and return whether it ended a line."""
        previous, self._previous = self._previous, byte
        if byte in (_CR, _LF):
            return not (byte == _LF and previous == _CR) and self._enter()
        if self._escape or byte == _ESCAPE:
            ends = self._escape > 1 and byte >= 64 if self._escape != 1 else byte not in b"[O"
            self._escape = 0 if ends else self._escape + 1
        elif byte in _CANCELS:
            self._length = self._unkept = 0
            self._port.write(b"^C\r\n")
            self._prompt_shown = False
        elif byte in _ERASES:
            self._erase()
        else:
            self._keep(32 if byte == 9 else byte)
        return False

    def print_next(self) -> bool:
        """Queue one line or the prompt, and return whether there was any."""
        source = self._news or self._reply
        if (not source and self._prompt_shown) or self._port.queued() > _QUEUE_BYTES:
            return False
        if not source:
            self._show_prompt()
            return True
        try:
            text = next(source)
        except StopIteration:
            if source is self._news:
                self._news = None
            else:
                self._reply = None
            return True
        if text is None:
            return True
        if self._prompt_shown:
            width = len(self._prompt) + self._length + min(self._unkept, MAX_LINE)
            self._port.write(b"\r" + b" " * width + b"\r")
            self._prompt_shown = False
        self._port.write(self._prefix + text.encode() + b"\r\n")
        return True

    def _show_prompt(self) -> None:
        typed = bytes(self._visible(self._line[at], at) for at in range(self._length))
        self._port.write(self._prompt + typed + b"#" * min(self._unkept, MAX_LINE))
        self._prompt_shown = True

    def _keep(self, byte: int) -> None:
        if not self._prompt_shown:
            self._show_prompt()
        length = self._length
        if self._unkept or byte == ord("#") or length == len(self._line):
            self._unkept = min(self._unkept + 1, 0xFFFF)
        elif byte == 32 and (not length or self._line[length - 1] == 32):
            return
        else:
            self._line[length] = byte
            self._length += 1
        self._port.write(bytes([self._visible(byte, length)]))

    def _erase(self) -> None:
        if self._unkept:
            self._unkept -= 1
        elif self._length:
            self._length -= 1
        else:
            return
        self._port.write(b"\b \b")

    def _enter(self) -> bool:
        line = bytes(self._line[: self._length])
        self._length = self._unkept = self._escape = 0
        self._port.write(b"\r\n")
        self._prompt_shown = False
        self._reply = self._answer(line)
        return True

    def _visible(self, byte: int, at: int) -> int:
        """How to echo a byte of the line. Digits are hidden after a PIN's command, or none."""
        if 48 <= byte <= 57:
            before = bytes(self._line[:at]).lower()
            if not before.strip(b" 0123456789") or any(verb in before for verb in _WITH_A_PIN):
                return ord("*")
        return byte if 32 <= byte < 127 else ord("?")
