"""HMAC-SHA-256 (RFC 2104). The stock image has SHA-256, but no `hmac`."""

from hashlib import sha256

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Bytes = bytes | bytearray | memoryview

KEY_BYTES = 32  # of a table's key
KEY_ID_BYTES = 8
_BLOCK = const(64)


class Mac:
    """One key, with its pads made once."""

    def __init__(self, key: bytes) -> None:
        if len(key) > _BLOCK:
            key = sha256(key).digest()
        key += bytes(_BLOCK - len(key))
        self._inner = bytes(byte ^ 0x36 for byte in key)
        self._outer = bytes(byte ^ 0x5C for byte in key)

    def begin(self) -> "sha256":
        """A hash to `update` with the message, and then to `finish`."""
        return sha256(self._inner)

    def finish(self, inner: "sha256") -> bytes:
        outer = sha256(self._outer)
        outer.update(inner.digest())
        digest: bytes = outer.digest()
        return digest

    def of(self, message: "Bytes") -> bytes:
        inner = sha256(self._inner)
        inner.update(message)
        return self.finish(inner)

    def derive(self, purpose: bytes) -> "Mac":
        """A key for one purpose, so that nothing signed for it is valid for another."""
        return Mac(self.of(purpose))


def key_id(key: Mac) -> str:
    """A public name for a table's key, and so for its journal."""
    return key.of(b"id")[:KEY_ID_BYTES].hex()


def same(first: "Bytes", second: "Bytes") -> bool:
    """Compare in a time that does not tell where the two differ."""
    if len(first) != len(second):
        return False
    difference = 0
    for index in range(len(first)):
        difference |= first[index] ^ second[index]
    return not difference
