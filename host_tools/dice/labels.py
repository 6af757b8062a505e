"""Reads a CSV of photos and the faces that each shows, as spreadsheets and people save it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from host_tools.errors import UserError
from host_tools.files.text_files import csv_rows, lines_of, read_text

MAX_BYTES = 4 << 20
MAX_LINES = 100_000
_FACES = re.compile(r"[1-6]([\s,;+/-]+[1-6]){0,2}")


@dataclass(frozen=True)
class Label:
    name: str
    path: Path
    faces: list[int]


def load_labels(path: Path) -> list[Label]:
    text = read_text(path, "labels file", MAX_BYTES, MAX_LINES)
    for delimiter in ",;\t|":
        rows = csv_rows(lines_of(text), delimiter, path)
        header = next((names for _, row in rows if (names := _header(row))), None)
        if header is None:
            continue
        if header.count("faces") > 1 or header.count("file") > 1:
            raise UserError(f"The labels file {path} has two columns of one name. Remove one.")
        while not header[-1]:
            header.pop()
        labels = [
            _label(path, line, header, row)
            for line, row in rows
            if not _header(row) and not _is_comment(row)
        ]
        if not labels:
            raise UserError(f"The labels file {path} lists no photos.")
        return labels
    raise UserError(f"The labels file {path} needs a header line with the columns file,faces.")


def _header(row: list[str]) -> list[str] | None:
    names = [cell.lower() for cell in row]
    return names if "file" in names and "faces" in names else None


def _is_comment(row: list[str]) -> bool:
    """A Markdown fence, pasted with the text, counts as one."""
    return row[0].partition(" ")[0] == "#" or (row[0].startswith(("#", "```")) and len(row) == 1)


def _label(path: Path, line: int, header: list[str], cells: list[str]) -> Label:
    where = f"{path}, line {line}"
    if any(cells[len(header) :]):
        raise UserError(f"{where} has more cells than the header. Part faces by spaces: 2 5.")
    row = dict(zip(header, cells, strict=False))
    name, faces = row.get("file", ""), row.get("faces", "")
    if not name:
        raise UserError(f"{where} names no file.")
    # A spreadsheet guards text with an apostrophe, and may give a lone number decimals.
    plain = re.sub(r"^(\d)[.,]0+$", r"\1", faces.removeprefix("'"))
    if not _FACES.fullmatch(plain):
        raise UserError(f"{where}: {faces!r} is not one to three faces from 1 to 6, such as 2 5.")
    photo = path.parent / name
    if not os.path.exists(photo):
        photo = path.parent / name.replace("\\", "/")
    return Label(name, photo, sorted(map(int, re.findall(r"\d", plain))))
