"""Reads the link as a holder of the table's key could, by docs/protocol.md and not by its code."""

import hmac

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from host_tools.link.splitter import Splitter


def decrypted(key, sender, nonces, message):
    """The payload, or None if `sender`, b"host" or b"table", did not seal it with these nonces."""

    def derived(purpose):
        return hmac.digest(key, sender + b" " + purpose + nonces, "sha256")

    if hmac.digest(derived(b"seal"), message[:-16], "sha256")[:16] != message[-16:]:
        return None
    decryptor = Cipher(algorithms.AES(derived(b"cipher")), modes.CBC(message[5:21])).decryptor()
    unpadder = PKCS7(128).unpadder()
    return unpadder.update(decryptor.update(message[21:-16])) + unpadder.finalize()


class Acknowledgements:
    """Filters for a relay, which tell `seen` the number of each acknowledgement on its way."""

    def __init__(self, key, seen):
        self._key, self._seen = key, seen
        self._from_host, self._from_table = Splitter(), Splitter()
        self._sessions = []

    def to_host(self, data):
        self._sessions += [each[2:34] for each in self._from_table.feed(data) if each[:1] == b"w"]
        return data

    def to_table(self, data):
        for message in self._from_host.feed(data):
            if message[:1] == b"A":
                tries = (decrypted(self._key, b"host", n, message) for n in self._sessions[::-1])
                self._seen(int.from_bytes(next(filter(None, tries))[:4]))
        return data
