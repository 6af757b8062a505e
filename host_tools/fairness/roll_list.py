"""Reads a plain list of rolls, typed by hand or saved from a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from host_tools.errors import UserError
from host_tools.fairness.sample import DICE_IN_A_THROW, Sample
from host_tools.files.text_files import csv_rows, lines_of, read_text

MOST_BYTES = 16 * 1024 * 1024
MOST_LINES = 6_000_000
_TOP_LINES = 10
_TOP_WIDTH = 10_000  # as much of a line as is searched for a header

_THROW = re.compile(r"[\s(\[]*[1-6](?:[\s,;:/+|\u2013\u2014-]*[1-6]){1,2}[\s,;)\]]*")
# Not `#N/A` or `#1`, which may begin a throw's row. Excel's `sep=` line counts as one.
_REMARK = re.compile(r"\s*(#+( |$)|sep=.\s*$)")
_FACE = re.compile(r"[1-6]")
_DIE_HEADING = re.compile(r"(d|die|dice|face)\W?_?[123abc]|(first|second|third)(\W?_?die)?")
_THROW_HEADINGS = ("dice", "faces", "result", "throw", "roll", "rolls", "shake")
_OTHER_HEADING = re.compile(r"|#|n|no\.?|id|index|(roll|throw)s?\b.*|.*(total|sum|time|date|num).*")


def read_rolls(path: Path) -> Sample:
    """Any line that is not a throw is an error, as skipping it could hide a bias."""
    text = read_text(path, "list of rolls", MOST_BYTES, MOST_LINES)
    sample = None
    for number, throw in _throws(text, path):
        if not _THROW.fullmatch(throw):
            raise UserError(
                f"{path}, line {number}: {throw[:40]!r} is not a throw. Give the faces of two or "
                "three dice, each 1 to 6, such as 3 4. A total alone is not enough."
            )
        faces = list(map(int, _FACE.findall(throw)))
        sample = sample or Sample(len(faces))
        if len(faces) != sample.dice:
            raise UserError(
                f"{path}, line {number}: {len(faces)} dice, but earlier throws have {sample.dice}."
            )
        sample.add(faces)
    if sample is None:
        raise UserError(f"{path} holds no rolls. Put one on each line, such as 3 4.")
    return sample


def _throws(text: str, path: Path) -> Iterator[tuple[int, str]]:
    columns: list[int] | None = None
    for index, (number, cells) in enumerate(_rows(text, path)):
        if index == 0 and _is_header(cells):
            columns = _dice_columns(cells, path)
        elif columns is None:
            yield number, " ".join(cells).strip()
        else:
            picked = [cells[each] if each < len(cells) else "" for each in columns]
            # A spreadsheet may write 3 as 3.0, and an empty cell must not pass for one die fewer.
            yield number, " ".join(cell.removesuffix(".0") or "?" for cell in picked)


def _rows(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    lines = _lines(text)
    opening = list(islice(lines, _TOP_LINES))
    # A title may stand above a header that names the dice.
    top = next((index for index, line in enumerate(opening) if _names_dice(line[:_TOP_WIDTH])), 0)
    if not any(_THROW.fullmatch(line) for line in opening[:top]):
        opening[:top] = ["\n"] * top
    first = next(filter(str.strip, chain(opening, islice(_lines(text), _TOP_LINES, None))), "")
    first = first[:_TOP_WIDTH]
    delimiter = max(",;\t|", key=first.count)
    if delimiter not in first and len(first.split()) > 1 and _is_header(first.split()):
        delimiter = " "
    return csv_rows(chain(opening, lines), delimiter, path)


def _names_dice(line: str) -> bool:
    cells = re.split(r"[,;\t|]", line.lower())
    return sum(bool(_DIE_HEADING.fullmatch(cell.strip(' "\n'))) for cell in cells) > 1


def _lines(text: str) -> Iterator[str]:
    return ("\n" if _REMARK.match(line) else line for line in lines_of(text))


def _is_header(cells: list[str]) -> bool:
    return any(cell[:1].isalpha() for cell in cells) and not any(map(str.isdigit, cells))


def _dice_columns(cells: list[str], path: Path) -> list[int]:
    names = [cell.lower() for cell in cells]
    named = [index for index, name in enumerate(names) if _DIE_HEADING.fullmatch(name)]
    if len(named) in DICE_IN_A_THROW:
        return named
    whole = [names.index(name) for name in _THROW_HEADINGS if name in names]
    rest = [index for index, name in enumerate(names) if not _OTHER_HEADING.fullmatch(name)]
    if len(rest) in DICE_IN_A_THROW and not set(rest) & set(whole):
        return rest
    if whole:
        return whole[:1]
    raise UserError(
        f"{path}: cannot tell which columns of {', '.join(cells)[:80]!r} hold the dice. "
        "Name them die1 and die2, and die3 if there is a third."
    )
