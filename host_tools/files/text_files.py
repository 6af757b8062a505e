"""Reads text files as people really save them."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from host_tools.errors import UserError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DOS_END_OF_FILE = "\x1a"
_LONGEST_ROW = 100_000


def read_text(path: Path | str, what: str, limit: int, most_lines: int | None = None) -> str:
    """Return a file's text, with "\\n" newlines and no byte-order mark.

    `what` names the file's role in errors, as in "table file". `limit` is in bytes.
    """
    text = _decode(read_bytes(Path(path), what, limit))
    if text is None or "\0" in text:
        raise UserError(
            f"The {what} {path} is not a plain text file, or is damaged. "
            "Save it from a text editor as UTF-8."
        )
    text = text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if most_lines and text.count("\n", 0, -1) >= most_lines:
        raise UserError(f"The {what} {path} is too long: the limit is {most_lines:,} lines.")
    return text


def lines_of(text: str) -> Iterator[str]:
    """One at a time, each with its newline: a list of short lines is twenty times the text."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def csv_rows(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its last line's number."""
    size = 0  # of the row being read, which quotes can carry over many lines

    def measured() -> Iterator[str]:
        nonlocal size
        for line in lines:
            size += len(line)
            if size > _LONGEST_ROW:
                raise csv.Error(f"the row is too long: the limit is {_LONGEST_ROW:,} characters")
            yield line

    rows = csv.reader(measured(), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            size = 0
            if any(cells := [cell.strip() for cell in row]):
                yield rows.line_num, cells
    except csv.Error as error:
        raise UserError(f"{path}, line {rows.line_num + (size > _LONGEST_ROW)}: {error}.") from None


def read_bytes(path: Path, what: str, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise UserError(f"The {what} {path} is a folder. Name a file inside it.")
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe has no size to ask for beforehand
    except FileNotFoundError:
        raise UserError(f"The {what} {path} does not exist.{_near_miss(path)}") from None
    except OSError as error:
        raise UserError(f"The {what} {path} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise UserError(f"The {what} {path} is too large: the limit is {_size_in_words(limit)}.")
    return data


def _near_miss(path: Path) -> str:
    # Notepad adds ".txt" to a name, and Windows then hides it.
    with_txt = Path(f"{path}.txt")
    return f" Did you mean {with_txt}?" if os.path.isfile(with_txt) else ""


def _decode(data: bytes) -> str | None:
    import chardet  # slow to load, and several commands read no text

    # In a short file, chardet would take DOS's end-of-file mark for a sign of binary data.
    sample = data.replace(_DOS_END_OF_FILE.encode(), b"\n")
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        return None


def _size_in_words(size: int) -> str:
    for unit, name in ((1 << 20, "MiB"), (1 << 10, "KiB")):
        if size % unit == 0:
            return f"{size // unit} {name}"
    return f"{size:,} bytes"
