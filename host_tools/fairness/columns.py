"""Which columns under a list's header hold the dice."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from host_tools.fairness.sample import FACES

DIE_HEADING = re.compile(
    r"(?!dd$)(d|die|dice|face)[\W_]*(\d+|[a-g])|(first|second|third|fourth|fifth|sixth)(\W?_?die)?"
)
_THROW_HEADINGS = ("dice", "faces", "result", "throw", "roll", "rolls", "shake")
_TOTAL_HEADING = re.compile(r"total|sum")
_OTHER_HEADING = re.compile(r"|#|n|no\.?|id|index|(roll|throw)s?\b.*|.*(total|sum|time|date|num).*")
_FACES = set(map(str, FACES))


def dice_columns(header: list[str], opening: list[list[str]]) -> list[int]:
    """By the headings, and then by the opening rows. Empty if it would be a guess."""
    names = [cell.lower() for cell in header]
    named = [index for index, name in enumerate(names) if DIE_HEADING.fullmatch(name)]
    if len(named) > 1:
        return named
    columns = [
        [cell.removesuffix(".0") for cell in cells[1:]]
        for cells in zip_longest(header, *opening, fillvalue="")
    ]
    usable = {index for index, cells in enumerate(columns) if not _numbers_the_rows(cells)}
    like_dice = {index for index, cells in enumerate(columns) if set(cells) <= _FACES}
    whole = [names.index(name) for name in _THROW_HEADINGS if name in names]
    rest = [index for index, name in enumerate(names) if not _OTHER_HEADING.fullmatch(name)]
    numeric = [
        index
        for index in rest
        if index in like_dice or (index in usable and re.search(r"\d", "".join(columns[index])))
    ]
    if len(rest) in (2, 3) and numeric == rest and not set(rest) & set(whole):
        return rest
    if len(names) == 1:
        return [] if _TOTAL_HEADING.search(names[0]) else [0]
    chosen = [index for index in whole if index in usable][:1] or numeric
    # One face of several in a row is no throw of one die.
    return [] if len(chosen) == 1 and like_dice & usable > set(chosen) else chosen


def _numbers_the_rows(cells: Sequence[str]) -> bool:
    return any(
        all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1)
    )
