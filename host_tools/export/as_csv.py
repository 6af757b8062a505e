"""The export for spreadsheets: the same rows and cents, under a column for every field."""

import csv
from collections.abc import Iterable
from typing import TextIO

from host_tools.journal.events import Event
from host_tools.output.spreadsheet import as_text

_COLUMNS = (
    *("type", "table", "journal", "record", "row", "time", "estimated"),
    *("dealer", "supervisor", "login", "spot", "wager", "stake", "was", "level", "returned"),
    *("from", "to", "amount", "reason", "needs_key", "tax_flag", "declared", "credit", "cursor"),
)


def write_csv(rows: Iterable[Event], out: TextIO) -> None:
    # Quoted, so that a spreadsheet that splits on ";" finds no new cell inside a name.
    writer = csv.DictWriter(out, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in rows:
        writer.writerow({name: _cell(value) for name, value in row.items()} | {"time": row["time"]})


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    return as_text(value) if isinstance(value, str) else value
