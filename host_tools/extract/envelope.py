"""An extract's bytes: one line of text, that line's Ed25519 signature, and an SQLite database.

The line gives the database's size and SHA-256, so the signature covers every byte of the file.
"""

import hashlib
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from host_tools.errors import UserError

_LINE = re.compile(rb"lammer-extract 1 (\S+) (\d+) ([0-9a-f]{64})\n")
_LONGEST_LINE = 256
_SIGNATURE_BYTES = 64
_CHUNK = 1024 * 1024


class NotAsSigned(Exception):
    """Says how the file differs from what the key signed."""


def seal(database: Path, key: Ed25519PrivateKey, extract: BinaryIO) -> None:
    made = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    line = f"lammer-extract 1 {made} {database.stat().st_size} {_digest(database)}\n".encode()
    extract.write(line + key.sign(line))
    with database.open("rb") as file:
        shutil.copyfileobj(file, extract)


def unseal(extract: BinaryIO, key: Ed25519PublicKey, database: Path) -> str:
    """Returns when it was made. The copy is what is hashed, so a later change cannot reach it."""
    line = extract.readline(_LONGEST_LINE)
    try:
        key.verify(extract.read(_SIGNATURE_BYTES), line)
    except InvalidSignature:
        raise NotAsSigned(
            "its signature does not hold: it was changed, another key signed it, "
            "or it is no extract"
        ) from None
    if not (fields := _LINE.fullmatch(line)):
        raise UserError("A later Lammer made this extract. Update Lammer.")
    made, size, digest = (field.decode() for field in fields.groups())
    left = int(size)
    with database.open("wb") as file:
        while chunk := extract.read(min(left, _CHUNK)):
            left -= file.write(chunk)
    if left:
        raise NotAsSigned(f"it is cut short by {left:,} byte(s)")
    if extract.read(1):
        raise NotAsSigned("it is longer than what was signed")
    if _digest(database) != digest:
        raise NotAsSigned("its contents were changed after it was signed")
    return made


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
