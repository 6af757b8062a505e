"""The host's end of a session, for each version of the link."""

import hmac
import struct

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from firmware.link import frames
from firmware.mac import Mac
from host_tools.errors import UserError

_PLAIN_VERSION = 1
_HEADER = struct.Struct(">BI")
_SEAL_BYTES = 16


class _Aes:
    """AES-CBC, in the shape of MicroPython's `cryptolib.aes`."""

    def __init__(self, key: bytes, mode: int, iv: bytes) -> None:
        cipher = Cipher(algorithms.AES(key), modes.CBC(iv))
        self.encrypt, self.decrypt = cipher.encryptor().update, cipher.decryptor().update


class PlainSession:
    """What a table of release 0.1.0 speaks: sealed, but readable on the wire."""

    def __init__(self, key: Mac, nonces: bytes) -> None:
        self._mac = key.derive(b"link" + nonces)

    def seal(self, type_: int, counter: int, payload: bytes) -> bytes:
        message = _HEADER.pack(type_, counter) + payload
        return message + self._mac.of(message)[:_SEAL_BYTES]

    def open(self, sealed: bytes) -> tuple[int, int, bytes] | None:
        if len(sealed) < _HEADER.size + _SEAL_BYTES:
            return None
        type_, counter = _HEADER.unpack_from(sealed)
        opened = type_, counter, sealed[_HEADER.size : -_SEAL_BYTES]
        return opened if hmac.compare_digest(self.seal(*opened), sealed) else None


def table_session(key: bytes, nonces: bytes) -> frames.Session:
    """The other end, which a sync plays for a console."""
    return frames.Session(Mac(key), nonces, _Aes, frames.TABLE, frames.HOST)


def host_session(version: int, key: bytes, nonces: bytes) -> frames.Session | PlainSession:
    if version == frames.VERSION:
        return frames.Session(Mac(key), nonces, _Aes, frames.HOST, frames.TABLE)
    if version == _PLAIN_VERSION:
        return PlainSession(Mac(key), nonces)
    raise UserError(f"The table speaks link version {version}. Update Lammer.")
