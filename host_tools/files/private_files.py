"""Writes the files that only their owner may read, and that a power cut must not undo."""

import errno
import os
from pathlib import Path


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and on the disk when this returns. Its folder is made if need be."""
    new_folders = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    staged = path.with_suffix(".new")
    with open(staged, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    staged.replace(path)
    for named in (path, *new_folders):
        flush_names(named.parent)


def flush_names(folder: Path) -> None:
    """A name is kept in its folder, so flushing the file does not save it."""
    if os.name != "posix":  # Windows cannot open a folder
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some shared drives cannot flush a folder
            raise
    finally:
        os.close(descriptor)
