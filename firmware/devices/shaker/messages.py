"""What the controller and the dice head say to each other. Both use this one definition.

A message is a line of hex: its type, the throw's number, four values, and a CRC-32 of those.
A throw's number is that of the journal record that began it, so no two throws share one.
"""

import struct
from binascii import crc32

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Uart(Protocol):
        def any(self) -> int: ...
        def readinto(self, into: bytearray) -> int | None: ...
        def write(self, data: bytes) -> int | None: ...


ARM = ord("A")  # look at the dice before they are shaken
ARMED = ord("a")
READ = ord("R")  # the number of dice
ANSWER = ord("r")  # a refusal or 0, then the faces

# Refusals beside the reader's own, which end at 31. They are stored in journals.
NOT_MOVED = 32
UNSTEADY = 33
NOT_ARMED = 34
NO_ANSWER = 35
REFUSALS = {
    NOT_MOVED: "the dice did not move",
    UNSTEADY: "its frames do not agree",
    NOT_ARMED: "it missed the start of the throw",
    NO_ANSWER: "it does not answer",
}

_FORMAT = const(">BIBBBB")
_BODY_BYTES = const(9)
_LINE_BYTES = const(26)
_BYTES_A_PASS = const(32)


class Wire:
    def __init__(self, uart: "Uart") -> None:
        self._uart = uart
        self._byte = bytearray(1)
        self._line = bytearray(_LINE_BYTES)
        self._length = 0

    def send(self, type_: int, throw: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
        body = struct.pack(_FORMAT, type_, throw, a, b, c, d)
        # The first line feed ends any noise that came before.
        self._uart.write(b"\n" + (body + struct.pack(">I", crc32(body))).hex().encode() + b"\n")

    def receive(self) -> tuple[int, ...] | None:
        """(type, throw, four values) of a sound message, if one has just ended. Never waits."""
        for _ in range(min(self._uart.any(), _BYTES_A_PASS)):
            self._uart.readinto(self._byte)
            if self._byte[0] != 10:
                if self._length < _LINE_BYTES:
                    self._line[self._length] = self._byte[0]
                self._length = min(self._length + 1, _LINE_BYTES + 1)
                continue
            length, self._length = self._length, 0
            if length == _LINE_BYTES:
                return self._decode()
        return None

    def _decode(self) -> tuple[int, ...] | None:
        try:
            checked = bytes.fromhex(self._line.decode())
        except ValueError:
            return None
        body = checked[:_BODY_BYTES]
        if checked[_BODY_BYTES:] != struct.pack(">I", crc32(body)):
            return None
        return struct.unpack(_FORMAT, body)
