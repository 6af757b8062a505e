"""The tables' keys: one file each, outside the database, readable by their owner alone."""

import os
import re
from pathlib import Path

import platformdirs

from firmware import mac
from host_tools.errors import UserError
from host_tools.files.private_files import write_private

_LONGEST_FILE = 1024


class MissingKey(UserError):
    pass


def key_id(key: bytes) -> str:
    """A public name for a key, and so for the journal that it signs."""
    return mac.key_id(mac.Mac(key))


def read_secret(path: Path) -> bytes:
    """Raises OSError."""
    with path.open("rb") as file:
        if os.name == "posix" and os.fstat(file.fileno()).st_mode & 0o077:
            raise UserError(f"Others can read the key {path}. Run: chmod 600 {path}")
        return file.read(_LONGEST_FILE)


class KeyStore:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder given: LAMMER_KEYS, or else the user's own data folder."""
        named = folder or os.environ.get("LAMMER_KEYS")
        self.folder = Path(named) if named else platformdirs.user_data_path("lammer") / "keys"

    def add(self, key: bytes) -> None:
        """Returns only once the key is on the disk, since nothing can be audited without it."""
        try:
            write_private(self._path(key_id(key)), f"{key.hex()}\n".encode())
        except OSError as error:
            raise UserError(f"Cannot keep a key in {self.folder}: {error.strerror}.") from None

    def get(self, wanted_id: str) -> bytes:
        if not re.fullmatch(r"[0-9a-f]{16}", wanted_id):
            raise MissingKey(f"{wanted_id!r} is not the ID of a key.")
        path = self._path(wanted_id)
        try:
            key = bytes.fromhex(read_secret(path).decode("utf-8-sig"))
        except FileNotFoundError:
            raise MissingKey(
                f"There is no key {wanted_id} in {self.folder}. Copy it from the computer that "
                "deployed the table, or name its folder with --keys."
            ) from None
        except OSError as error:
            raise UserError(f"Cannot read the key {path}: {error.strerror}.") from None
        except ValueError:
            key = b""
        if key_id(key) != wanted_id:
            raise UserError(f"The file {path} does not hold the key that its name gives.")
        return key

    def _path(self, id_: str) -> Path:
        return self.folder / f"{id_}.key"
