"""One serial line: sorts what comes in into frames and typing, and queues what goes out."""

from micropython import RingIO

from firmware import const
from firmware.link.frames import MAX_REQUEST_BYTES, START, unframe

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from firmware.board.serial import UartSerial, UsbSerial

    class Typist(Protocol):
        def is_answering(self) -> bool: ...
        def type(self, byte: int) -> bool: ...

    class FrameHandler(Protocol):
        def handle(self, message: bytes) -> None: ...


OUTBOX_BYTES = 1536  # holds a data frame, or the longest line of the console
_BYTES_A_PASS = const(64)
_NOT_IN_FRAME = const(-1)


class Port:
    def __init__(self, serial: "UsbSerial | UartSerial") -> None:
        self.console: Typist | None = None
        self.link: FrameHandler | None = None
        self._serial = serial
        self._outbox = RingIO(OUTBOX_BYTES)
        self._frame = bytearray(MAX_REQUEST_BYTES)
        self._length = _NOT_IN_FRAME
        self._held = -1

    def queued(self) -> int:
        return self._outbox.any()

    def write(self, data: bytes) -> bool:
        """Queue all of the data, or none of it if there is no room."""
        if len(data) > OUTBOX_BYTES - self._outbox.any():
            return False
        self._outbox.write(data)
        return True

    def receive(self) -> bool:
        """Take in bytes up to the end of one line or frame, and return whether there were any."""
        console = self.console
        for count in range(_BYTES_A_PASS):
            byte = self._held if self._held >= 0 else self._serial.read_byte()
            self._held = -1
            if byte < 0:
                return count > 0
            if byte == START:
                self._length = 0
            elif self._length != _NOT_IN_FRAME:
                if self._frame_ends(byte):
                    break
            elif console and console.is_answering():
                # Typing waits for the answer's end. A host's frames, which may be bets, do not.
                self._held = byte
                return False
            elif console and console.type(byte):
                break
        return True

    def send(self) -> bool:
        """Pass on what the line will take now, and return whether it took any."""
        return self._outbox.any() > 0 and self._serial.send(self._outbox)

    def _frame_ends(self, byte: int) -> bool:
        if byte not in b"\r\n":
            # The excess of an over-long frame is dropped, which spoils its checksum.
            if self._length < MAX_REQUEST_BYTES:
                self._frame[self._length] = byte
                self._length += 1
            return False
        message = unframe(bytes(self._frame[: self._length]))
        self._length = _NOT_IN_FRAME
        if message and self.link:
            self.link.handle(message)
        return True
