"""The files that go into a board's flash, real or simulated."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version

from firmware.startup.file_names import CONFIG_FILE, HARDWARE_FILE, PRACTICE_FILE
from host_tools.files.resources import PACKAGES, ROOT
from host_tools.table_file import TableFile

ENTRY_FILES = ("boot.py", "main.py")  # MicroPython looks for these by their source names
CAMERA_PACKAGE = "camera"  # runs on the dice head, not on the table's controller

Files = dict[str, bytes]


def program_sources() -> Files:
    """The firmware's source, by its path on the board."""
    files = {name: (ROOT / name).read_bytes() for name in ENTRY_FILES}
    modules = sorted((PACKAGES / "firmware").rglob("*.py"))
    modules = [path for path in modules if path.parent.name != CAMERA_PACKAGE]
    files |= {path.relative_to(PACKAGES).as_posix(): path.read_bytes() for path in modules}
    # Git on Windows changes line endings, which must not change a release's digest.
    return {path: source.replace(b"\r\n", b"\n") for path, source in files.items()}


def settings_files(table: TableFile) -> Files:
    return {CONFIG_FILE: _compact(table.config()), HARDWARE_FILE: _compact(table.hardware())}


def practice_file(table: TableFile) -> bytes:
    """A practice table's settings. It has these in place of a manifest, and no key."""
    return _compact({"config": table.config(), "hardware": table.hardware() | {"link": "usb"}})


def mip_package() -> bytes:
    """package.json. `mip` cannot give a board a key or a journal, so it installs for practice."""
    urls = [[path, path] for path in program_sources()] + [[PRACTICE_FILE, f"hw/{PRACTICE_FILE}"]]
    lines = ",\n".join(f"    {json.dumps(url)}" for url in urls)
    return f'{{\n  "version": "{version("lammer")}",\n  "urls": [\n{lines}\n  ]\n}}\n'.encode()


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digests(files: Files) -> dict[str, str]:
    return {path: file_digest(content) for path, content in files.items()}


def digest_list(digests: Mapping[str, str]) -> str:
    """What `sha256sum` prints for these files, sorted by path."""
    return "".join(f"{digests[path]}  {path}\n" for path in sorted(digests))


def program_digest(digests: Mapping[str, str]) -> str:
    return file_digest(digest_list(digests).encode())


def manifest(program: Files, settings: Files) -> bytes:
    """What the board checks its files against at every boot."""
    digest = program_digest(file_digests(program))
    return _compact({"version": version("lammer"), "program": digest, **file_digests(settings)})


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
