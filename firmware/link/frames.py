"""Frames and sessions. The table and the host both use this one definition.

A frame is STX, then base64 of a message and its CRC-32, then a line feed. Neither of those two
bytes occurs inside, so a reader finds its place again at the next frame, and a frame can share a
line with the console's text.
"""

import struct
from binascii import a2b_base64, b2a_base64, crc32

from firmware import const
from firmware.mac import Mac, same

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

VERSION = 2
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

HOST = b"host"
TABLE = b"table"

_HEADER = const(">BI16s")  # type, counter, IV
_HEADER_BYTES = const(21)
_BLOCK_BYTES = const(16)
_PIECE_BYTES = const(144)
_CBC = const(2)
_SEAL_BYTES = const(16)


def frame(message: bytes) -> bytes:
    return b"".join(frame_in_pieces([message]))


def frame_in_pieces(pieces: list[bytes]) -> "Iterator[bytes]":
    yield bytes([START])
    check = 0
    for piece in pieces[:-1]:
        check = crc32(piece, check)
        yield b2a_base64(piece)[:-1]
    yield b2a_base64(pieces[-1] + struct.pack(">I", crc32(pieces[-1], check)))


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
    """AES-256-CBC, then HMAC, under keys that no other session, direction or purpose has."""

    def __init__(
        self, key: Mac, nonces: bytes, aes: "Callable[..., Any]", sender: bytes, peer: bytes
    ) -> None:
        """`nonces` is the host's, then the table's. `aes` is `cryptolib.aes`, or works like it."""
        self.nonces = nonces
        self._aes = aes
        self._cipher = key.of(sender + b" cipher" + nonces)
        self._mac = key.derive(sender + b" seal" + nonces)
        self._ivs = key.derive(sender + b" iv" + nonces)
        self._peer_cipher = key.of(peer + b" cipher" + nonces)
        self._peer_mac = key.derive(peer + b" seal" + nonces)
        self._sent = 0

    def seal(self, type_: int, counter: int, payload: bytes) -> bytes:
        return b"".join(self.seal_in_pieces(type_, counter, [payload]))

    def seal_in_pieces(self, type_: int, counter: int, payload: "Iterable[bytes]") -> list[bytes]:
        """A full heap has no long gaps. Each piece but the last is a multiple of three bytes."""
        self._sent += 1
        iv = self._ivs.of(str(self._sent).encode())[:_BLOCK_BYTES]
        cipher = self._aes(self._cipher, _CBC, iv)
        pieces: list[bytes] = [struct.pack(_HEADER, type_, counter, iv)]
        rest = b""
        for more in payload:
            rest += more
            while len(rest) >= _PIECE_BYTES:
                pieces.append(cipher.encrypt(rest[:_PIECE_BYTES]))
                rest = rest[_PIECE_BYTES:]
        pad = _BLOCK_BYTES - len(rest) % _BLOCK_BYTES
        pieces.append(cipher.encrypt(rest + bytes([pad] * pad)))
        seal = self._mac.begin()
        for piece in pieces:
            seal.update(piece)
        pieces[-1] += self._mac.finish(seal)[:_SEAL_BYTES]
        return pieces

    def open(self, sealed: bytes) -> tuple[int, int, bytes] | None:
        """(type, counter, payload), or None if the other end of this session did not seal it."""
        message = sealed[:-_SEAL_BYTES]
        blocks = message[_HEADER_BYTES:]
        if not blocks or len(blocks) % _BLOCK_BYTES:
            return None
        # Nothing is decrypted before this, so a forger learns nothing from the padding.
        if not same(self._peer_mac.of(message)[:_SEAL_BYTES], sealed[-_SEAL_BYTES:]):
            return None
        type_, counter, iv = struct.unpack_from(_HEADER, message)
        padded = self._aes(self._peer_cipher, _CBC, iv).decrypt(blocks)
        return type_, counter, padded[: -padded[-1]]
