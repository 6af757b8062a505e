"""`lammer export`: a row for each movement of money, for another system to take in."""

import json
import sys
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated

import typer

from host_tools.commands.options import DatabaseOption, TimezoneOption
from host_tools.export.as_csv import write_csv
from host_tools.export.rows import rows_after
from host_tools.journal.entries import Gap
from host_tools.journal.local_time import zone_named
from host_tools.store.database import Database


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


def export(
    db: DatabaseOption,
    format_: Annotated[Format, typer.Option("--format", help="Both are in cents.")] = Format.JSONL,
    after: Annotated[
        str | None, typer.Option(metavar="CURSOR", help="Only the rows after that one.")
    ] = None,
    timezone: TimezoneOption = "UTC",
) -> None:
    """Print each movement of money once, with a cursor to go on from."""
    with Database(db, read_only=True) as database, database.snapshot():
        found = rows_after(database, after, zone_named(timezone), _warn)
        rows = chain(list(islice(found, 1)), found)  # a refusal prints nothing, not even a heading
        if format_ == Format.CSV:
            write_csv(rows, sys.stdout)
        else:
            sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)


def _warn(gap: Gap) -> None:
    print(f"Warning: there are no rows for {gap.table}, {gap}.", file=sys.stderr)
