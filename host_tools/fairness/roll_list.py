"""Reads a plain list of rolls, typed by hand or saved from a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import chain, compress, count, islice
from pathlib import Path

from host_tools.errors import UserError
from host_tools.fairness.columns import DIE_HEADING, dice_columns
from host_tools.fairness.sample import Sample, dice_in_number
from host_tools.files.text_files import csv_rows, lines_of, read_text

MOST_BYTES = 16 * 1024 * 1024
MOST_LINES = 6_000_000
_TOP_LINES = 10
_TOP_WIDTH = 10_000  # as much of a line as is searched for a header

_THROW = re.compile(r"[\s(\[]*[1-6](?:[\s,;:/+|\u2013\u2014-]*[1-6]){0,5}[\s,;)\]]*")
_DATE = re.compile(r"\d\d?[/-]\d\d?[/-]\d\d")
# Not `#N/A` or `#1`, which may begin a throw's row. Excel's `sep=` line counts as one.
_REMARK = re.compile(r"\s*(#+( |$)|sep=.\s*$)")
_FACE = re.compile(r"[1-6]")


def read_rolls(path: Path) -> Sample:
    """Any line that is not a throw is an error, as skipping it could hide a bias."""
    rows = _rows(read_text(path, "list of rolls", MOST_BYTES, MOST_LINES), path)
    opening = list(islice(rows, _TOP_LINES))
    header = opening.pop(0)[1] if opening and _is_header(opening[0][1]) else []
    if not opening:
        raise UserError(f"{path} holds no rolls. Put one on each line, such as 3 4.")
    columns = dice_columns(header, [cells for _, cells in opening]) if header else []
    if header and not columns:
        raise UserError(
            f"{path}: cannot tell which columns of {', '.join(header)[:80]!r} hold the dice. "
            "Name them die1, die2 and so on, or remove the others. A total alone is not enough."
        )
    sample = Sample(0)
    filled: set[int] = set()
    for number, cells in chain(opening, rows):
        if header:
            filled.update(compress(count(), cells))
        faces = _faces(cells, columns, path, number)
        sample.dice = sample.dice or len(faces)
        if len(faces) != sample.dice:
            raise UserError(
                f"{path}, line {number}: {dice_in_number(len(faces))}, "
                f"but earlier throws have {sample.dice}."
            )
        sample.add(faces)
    sample.columns = _headings(header, columns)
    sample.columns_left_out = _headings(header, sorted(filled - set(columns)))
    return sample


def _faces(cells: list[str], columns: list[int], path: Path, number: int) -> list[int]:
    if columns:  # an empty cell must not pass for one die fewer
        cells = ["".join(cells[each : each + 1]) or "?" for each in columns]
    throw = " ".join(cell.removesuffix(".0") for cell in cells).strip()  # a spreadsheet's 3.0
    if not _THROW.fullmatch(throw):
        raise UserError(
            f"{path}, line {number}: {throw[:40]!r} is not a throw. Give the faces of one to "
            "six dice, each 1 to 6, such as 3 4. A total alone is not enough."
        )
    return list(map(int, _FACE.findall(throw)))


def _headings(header: list[str], columns: list[int]) -> list[str]:
    return ["".join(header[each : each + 1])[:40] or f"column {each + 1}" for each in columns]


def _rows(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    lines = _lines(text)
    opening = list(islice(lines, _TOP_LINES))
    # A title may stand above a header that names the dice.
    top = next((index for index, line in enumerate(opening) if _names_dice(line[:_TOP_WIDTH])), 0)
    if not any(_THROW.fullmatch(line) and not _DATE.match(line) for line in opening[:top]):
        opening[:top] = ["\n"] * top
    first = next(filter(str.strip, chain(opening, islice(_lines(text), _TOP_LINES, None))), "")
    first = first[:_TOP_WIDTH]
    delimiter = max(",;\t|", key=first.count)
    if delimiter not in first and len(first.split()) > 1 and _is_header(first.split()):
        delimiter = " "
    return csv_rows(chain(opening, lines), delimiter, path)


def _names_dice(line: str) -> bool:
    cells = re.split(r"[,;\t|]", line.lower())
    return sum(bool(DIE_HEADING.fullmatch(cell.strip(' "\n'))) for cell in cells) > 1


def _lines(text: str) -> Iterator[str]:
    return ("\n" if _REMARK.match(line) else line for line in lines_of(text))


def _is_header(cells: list[str]) -> bool:
    return any(cell[:1].isalpha() for cell in cells) and not any(map(str.isdigit, cells))
