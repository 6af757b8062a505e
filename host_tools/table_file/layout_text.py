"""Writes a table's layout as a layout file, with each entry's pixels beside it."""

from collections.abc import Iterator
from itertools import groupby

from host_tools.table_file.layout import Lamp, group_name
from host_tools.table_file.table import TableFile

_LAMPS_AN_ENTRY = 7


def layout_text(table: TableFile) -> str:
    lines = [
        f"# The lamps of table {table.table}. Pixels count from 1, from the controller outwards.",
        "[strips]",
    ]
    for number, strip in enumerate(table.layout.strips):
        if strip:
            lines += [f"{number} = [", *_entries(strip), "]"]
    return "\n".join(lines)


def _entries(strip: list[Lamp | None]) -> Iterator[str]:
    pixel = 1
    for name, group in groupby(strip, key=_name):
        lamps = list(group)
        for first in range(0, len(lamps), _LAMPS_AN_ENTRY):
            run = lamps[first : first + _LAMPS_AN_ENTRY]
            words = " ".join(lamp.label for lamp in run if lamp) or len(run)
            entry = f'"{name} {words}",'
            span = f"{pixel} to {pixel + len(run) - 1}" if len(run) > 1 else pixel
            yield f"    {entry:<52} # {span}"
            pixel += len(run)


def _name(lamp: Lamp | None) -> str:
    return group_name(lamp.signal, lamp.wager, lamp.spot) if lamp else "gap"
