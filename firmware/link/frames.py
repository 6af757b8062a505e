"""Frames and sessions. The table and the host both use this one definition.

A frame is STX, then base64 of a message and its CRC-32, then a line feed. Neither of those two
bytes occurs inside, so a reader finds its place again at the next frame, and a frame can share a
line with the console's text.
"""

import struct
from binascii import a2b_base64, b2a_base64, crc32

from firmware import const
from firmware.mac import Mac, same

VERSION = 1
START = 0x02
MAX_REQUEST_BYTES = 256  # of base64, to the table
NONCE_BYTES = 16

# A message's first byte. Each goes one way only, so none can be sent back to its sender.
HELLO = ord("H")
STATUS = ord("S")
READ = ord("R")
ACKNOWLEDGE = ord("A")
COMMAND = ord("C")
STATEMENT = ord("M")
VIEW = ord("V")
REQUESTS = (STATUS, READ, ACKNOWLEDGE, COMMAND, STATEMENT, VIEW)
WELCOME = ord("w")
REPLY = ord("r")
DATA = ord("d")

_HEADER = const(">BI")
_HEADER_BYTES = const(5)
_SEAL_BYTES = const(16)


def frame(message: bytes) -> bytes:
    return bytes([START]) + b2a_base64(message + struct.pack(">I", crc32(message)))


def unframe(text: bytes) -> bytes | None:
    """The message in the text between a frame's first and last byte, or None if it is damaged."""
    try:
        checked = a2b_base64(text)
    except ValueError:
        return None
    message = checked[:-4]
    return message if message and checked[-4:] == struct.pack(">I", crc32(message)) else None


def statement_key(key: Mac) -> Mac:
    return key.derive(b"statement")


class Session:
    """Seals messages under a key made from both sides' nonces, which no other session has."""

    def __init__(self, key: Mac, host_nonce: bytes, table_nonce: bytes) -> None:
        self.host_nonce = host_nonce
        self._mac = key.derive(b"link" + host_nonce + table_nonce)

    def seal(self, type_: int, counter: int, payload: bytes) -> bytes:
        message = struct.pack(_HEADER, type_, counter) + payload
        return message + self._mac.of(message)[:_SEAL_BYTES]

    def open(self, sealed: bytes) -> tuple[int, int, bytes] | None:
        """(type, counter, payload), or None if this session did not seal it."""
        message = sealed[:-_SEAL_BYTES]
        if len(message) < _HEADER_BYTES:
            return None
        if not same(self._mac.of(message)[:_SEAL_BYTES], sealed[-_SEAL_BYTES:]):
            return None
        type_, counter = struct.unpack_from(_HEADER, message)
        return type_, counter, message[_HEADER_BYTES:]
