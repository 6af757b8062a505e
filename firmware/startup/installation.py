"""What a deploy leaves in the board's flash, checked against its manifest before it is used."""

import gc
import io
import json
import os
from hashlib import sha256

from firmware import const, faults
from firmware.faults import Locked
from firmware.mac import KEY_BYTES, Mac
from firmware.startup.file_names import (
    CONFIG_FILE,
    HARDWARE_FILE,
    KEY_FILE,
    MANIFEST_FILE,
    NOT_PROGRAM,
    PRACTICE_FILE,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_DIRECTORY = const(0x4000)
_chunk = memoryview(bytearray(512))


class Installation:
    """Raises Locked unless `digest` and the settings are as the last whole deploy left them."""

    def __init__(self, digest: str) -> None:
        try:
            manifest = _read_json(MANIFEST_FILE)
            expected = manifest["program"]
        except (OSError, ValueError, KeyError, TypeError):
            raise Locked(faults.PROGRAM, "there is no manifest: the last deploy did not finish")
        if digest != expected:
            raise Locked(faults.PROGRAM, f"its digest is {digest[:16]}, not {expected[:16]}")
        self.config = _read_settings(CONFIG_FILE, manifest)
        self.hardware = _read_settings(HARDWARE_FILE, manifest)
        self.hardware["lamps"] = _one_at_a_time(self.hardware["lamps"])
        gc.collect()
        self.program = f"{manifest['version']} {digest} {manifest[HARDWARE_FILE][:16]}"
        self.key = read_key()


def is_practice() -> bool:
    """Beside a manifest, the practice file is only a stray, and locks the table like any other."""
    names = os.listdir()
    return PRACTICE_FILE in names and MANIFEST_FILE not in names


def read_key() -> Mac:
    try:
        with open(KEY_FILE, "rb") as file:
            key = file.read()
    except OSError:
        key = b""
    if len(key) != KEY_BYTES:
        raise Locked(faults.KEY, "the table's key is missing")
    return Mac(key)


def program_files(folder: str = "") -> dict[str, str]:
    """The SHA-256 of every other file in flash, since any stray module could be imported."""
    files = {}
    for entry in os.ilistdir(folder or "."):
        path = f"{folder}/{entry[0]}" if folder else entry[0]
        if path in NOT_PROGRAM:
            continue
        if entry[1] == _DIRECTORY:
            files.update(program_files(path))
        else:
            files[path] = file_digest(path)
    return files


def program_digest() -> str:
    """The SHA-256 of what `sha256sum` prints for the program's files, sorted by path."""
    files = program_files()
    digest = sha256()
    for path in sorted(files):
        digest.update(f"{files[path]}  {path}\n".encode())
    return digest.digest().hex()  # type: ignore[no-any-return]


def file_digest(path: str) -> str:
    digest = sha256()
    with open(path, "rb") as file:
        while length := file.readinto(_chunk):
            digest.update(_chunk[:length])
    return digest.digest().hex()  # type: ignore[no-any-return]


def _read_settings(path: str, manifest: "dict[str, Any]") -> "dict[str, Any]":
    try:
        if file_digest(path) == manifest.get(path):
            return _read_json(path)
    except (OSError, ValueError):
        pass
    raise Locked(faults.CONFIGURATION, f"{path} is not as it was deployed")


def _read_json(path: str) -> "dict[str, Any]":
    with open(path) as file:
        loaded: dict[str, Any] = json.load(file)
    return loaded


def _one_at_a_time(items: "list[Any]") -> "Iterator[Any]":
    """Held as text. As lists a layout takes up to 15 KB, which lasting objects would cut up."""
    return map(json.loads, io.StringIO("\n".join(map(json.dumps, items))))
