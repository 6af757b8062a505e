"""Imports the firmware's .mpy files from one bundle, when a deploy has left one.

Finding a file in littlefs takes milliseconds, and an import looks four times. With a file for
each module, those look-ups alone would take longer than a boot may.

A bundle is one line of JSON, {path: [offset, length]}, and then the files, end to end.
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


def mount(folder: str = "firmware") -> None:
    """Without a bundle, as after `mip install`, the modules are files beside this one."""
    if _is_mounted():
        return
    try:
        file = open(folder + "/" + BUNDLE_FILE, "rb")
    except OSError:
        return
    vfs.mount(Bundle(file), "/" + MOUNT_NAME)
    _PACKAGE.__path__ = "/" + MOUNT_NAME


def unmount(forgotten: tuple[str, ...] = ()) -> None:
    """Free the bundle's index, and those of its modules that are no longer needed."""
    if not _is_mounted():
        return
    vfs.umount("/" + MOUNT_NAME)
    _PACKAGE.__path__ = "firmware"
    for name in forgotten:
        if sys.modules.pop("firmware." + name, None):
            package, _, module = ("firmware." + name).rpartition(".")
            delattr(sys.modules[package], module)


def _is_mounted() -> bool:
    return bool(_PACKAGE.__path__ == "/" + MOUNT_NAME)
