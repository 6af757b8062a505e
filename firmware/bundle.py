"""Imports the firmware's .mpy files from one bundle, when a deploy has left one.

Finding a file in littlefs takes milliseconds, and an import looks four times. With a file for
each module, those look-ups alone would take longer than a boot may.

A bundle is two lines of JSON, and then the files, end to end. The first line is {path: [offset,
length]}. The second is {module: [name or "Class.method"]}: what only a start needs.
"""

import errno
import io
import json
import sys

import vfs

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

BUNDLE_FILE = "modules.bin"
# Short, as every module keeps its path in memory. No import statement can name it.
MOUNT_NAME = "~"
_FOLDER = (0x4000,) + (0,) * 9
_FILE = (0x8000,) + (0,) * 9
_PACKAGE: "Any" = sys.modules["firmware"]  # on MicroPython its __path__ is one string


class Bundle:
    """As much of a read-only file system as `import` needs."""

    def __init__(self, file: "io.BufferedReader") -> None:
        self._file = file
        self._index: dict[str, list[int]] = json.loads(file.readline())
        self.start_up_code = file.readline()
        self._start = file.tell()

    def mount(self, readonly: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        self._file.close()

    def stat(self, path: str) -> tuple[int, ...]:
        if path in self._index:
            return _FILE
        if path + "/__init__.mpy" in self._index:
            return _FOLDER
        raise OSError(errno.ENOENT)

    def open(self, path: str, mode: str) -> io.BytesIO:
        offset, length = self._index[path]
        self._file.seek(self._start + offset)
        return io.BytesIO(self._file.read(length))


_mounted: list[Bundle] = []


def mount(folder: str = "firmware") -> None:
    """Without a bundle, as after `mip install`, the modules are files beside this one."""
    if _mounted:
        return
    try:
        file = open(folder + "/" + BUNDLE_FILE, "rb")
    except OSError:
        return
    _mounted.append(Bundle(file))
    vfs.mount(_mounted[0], "/" + MOUNT_NAME)
    _PACKAGE.__path__ = "/" + MOUNT_NAME


def unmount() -> None:
    if _mounted:
        vfs.umount(_mounted.pop())
        _PACKAGE.__path__ = "firmware"


def free_start_up_code() -> None:
    """Leave only what play can reach. After this, every import starts afresh."""
    if not _mounted:
        return
    for name, parts in json.loads(_mounted[0].start_up_code).items():
        if name in sys.modules:
            _trim(sys.modules[name].__dict__, parts)
    unmount()
    _drop(sys.modules, [name for name in sys.modules if name.split(".")[0] == "firmware"])


def _trim(names: "dict[str, Any]", parts: list[str]) -> None:
    for part in parts:
        class_name, _, method = part.partition(".")
        if method:
            # Deleting it would leave it in its slot, where the collector still finds it.
            setattr(names[class_name], method, None)
    _drop(names, parts + ["__file__", "__name__"])


def _drop(mapping: "dict[str, Any]", keys: list[str]) -> None:
    """A dictionary shrinks only by being filled anew."""
    kept = [item for item in mapping.items() if item[0] not in keys]
    mapping.clear()
    mapping.update(kept)
