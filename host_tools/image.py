"""The files that go into a board's flash, real or simulated."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version

from host_tools.resources import PACKAGES, ROOT
from host_tools.table_file import TableFile

MANIFEST_FILE = "manifest.json"
KEY_FILE = "table.key"

Files = dict[str, bytes]


def program_sources() -> Files:
    """The firmware's source, by its path on the board."""
    files = {name: (ROOT / name).read_bytes() for name in ("boot.py", "main.py")}
    modules = sorted((PACKAGES / "firmware").rglob("*.py"))
    return files | {path.relative_to(PACKAGES).as_posix(): path.read_bytes() for path in modules}


def settings_files(table: TableFile) -> Files:
    return {"table.json": _compact(table.config()), "hardware.json": _compact(table.hardware())}


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def program_digest(digests: Mapping[str, str]) -> str:
    """The SHA-256 of what `sha256sum` prints for the program's files, sorted by path."""
    return file_digest("".join(f"{digests[path]}  {path}\n" for path in sorted(digests)).encode())


def manifest(program: Files, settings: Files) -> bytes:
    """What the board checks its files against at every boot."""
    digest = program_digest({path: file_digest(content) for path, content in program.items()})
    digests = {path: file_digest(content) for path, content in settings.items()}
    return _compact({"version": version("lammer"), "program": digest, **digests})


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
