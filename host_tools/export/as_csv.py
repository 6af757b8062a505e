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
        texts = {name: as_text(cell) for name, cell in row.items() if isinstance(cell, str)}
        writer.writerow(row | texts | {"time": row["time"]})
