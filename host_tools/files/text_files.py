"""Reads text files as people really save them."""

import codecs
import os
import re
from pathlib import Path

from host_tools.errors import UserError

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_DOS_END_OF_FILE = "\x1a"


def read_text(path: Path | str, what: str, limit: int) -> str:
    """Return a file's text, with "\\n" newlines and no byte-order mark.

    `what` names the file's role in errors, as in "table file". `limit` is in bytes.
    """
    text = _decode(_read_bytes(Path(path), what, limit))
    if text is None or "\0" in text:
        raise UserError(
            f"The {what} {path} is not a plain text file, or is damaged. "
            "Save it from a text editor as UTF-8."
        )
    text = text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: Path, what: str, limit: int) -> bytes:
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
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 of mostly Latin text has a zero in nearly every second byte.
    even_zeros, odd_zeros = data[0::2].count(0), data[1::2].count(0)
    if abs(odd_zeros - even_zeros) > len(data) * 0.4:
        return ("utf-16-le" if odd_zeros > even_zeros else "utf-16-be",)
    # Almost any bytes decode as Windows-1252, so it is offered only to what looks like text.
    return ("utf-8",) if _CONTROL_BYTE.search(data) else ("utf-8", "cp1252")


def _size_in_words(size: int) -> str:
    for unit, name in ((1 << 20, "MiB"), (1 << 10, "KiB")):
        if size % unit == 0:
            return f"{size // unit} {name}"
    return f"{size:,} bytes"
