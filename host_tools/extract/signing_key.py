"""The Ed25519 key that signs extracts. It is kept beside the tables' keys."""

import os
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from host_tools.errors import UserError
from host_tools.files.private_files import flush_names, write_private
from host_tools.files.text_files import read_bytes
from host_tools.store.keys import KeyStore, read_secret

FILE_NAME = "extract-signing.pem"
_LONGEST_PUBLIC_FILE = 1024


def signing_key(keys: KeyStore) -> Ed25519PrivateKey:
    """Made at first use, and never replaced: auditors hold its public half."""
    path = keys.folder / FILE_NAME
    try:
        if not path.exists():
            _make(path)
        text = read_secret(path)
    except OSError as error:
        raise UserError(f"Cannot use the signing key {path}: {error.strerror}.") from None
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(key := pem.load_pem_private_key(text, None), Ed25519PrivateKey):
            return key
    raise UserError(f"{path} does not hold an Ed25519 signing key. Restore it from a backup.")


def public_text(key: Ed25519PublicKey) -> str:
    return key.public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo).decode()


def read_public_key(path: Path) -> Ed25519PublicKey:
    text = read_bytes(path, "public key", _LONGEST_PUBLIC_FILE)
    with suppress(ValueError, UnsupportedAlgorithm):
        if isinstance(key := pem.load_pem_public_key(text), Ed25519PublicKey):
            return key
    raise UserError(f"{path} does not hold an Ed25519 public key. `lammer public-key` writes one.")


def fingerprint(key: Ed25519PublicKey) -> str:
    """Short enough to compare by telephone."""
    return sha256(key.public_bytes_raw()).digest()[:16].hex("-", 2)


def check_not_a_key(output: Path) -> None:
    name = output.resolve().name
    if name == FILE_NAME or re.fullmatch(r"[0-9a-f]{16}\.key", name):
        raise UserError(f"{output} is named like a secret key. Name another file.")


def _make(path: Path) -> None:
    key = Ed25519PrivateKey.generate()
    draft = path.with_stem(secrets.token_hex(8))
    write_private(
        draft, key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    )
    try:
        # Unlike a rename, a link never replaces the key of a command that got there first.
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        draft.unlink()
    flush_names(path.parent)
