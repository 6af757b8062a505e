"""Writes a report's files, and never over a database."""

import os
from pathlib import Path

from host_tools.errors import UserError

_SQLITE_HEADER = b"SQLite format 3\0"
_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")


def check_not_input(output: Path, rolls: Path) -> None:
    if _is_same(output, rolls):
        raise UserError(f"Writing {output} would overwrite the list of rolls. Name another file.")


def check_outputs(outputs: list[Path], database: Path) -> None:
    """Call this before opening the database: closing a second handle on it drops its locks."""
    taken = [Path(os.path.realpath(database) + suffix) for suffix in _SQLITE_SUFFIXES]
    for index, path in enumerate(outputs):
        if any(_is_same(path, each) for each in taken) or _is_database(path):
            raise UserError(f"Writing {path} would overwrite a database. Name another file.")
        if any(_is_same(path, each) for each in outputs[:index]):
            raise UserError(f"{path} is named for two outputs. Give each a file of its own.")
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name a file inside it.")
        if not path.parent.is_dir():
            raise UserError(f"Cannot write {path}: there is no folder {path.parent}.")


def write_output(path: Path, text: str) -> None:
    try:
        path.write_bytes(text.encode())
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def _is_same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
