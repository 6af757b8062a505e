"""`lammer restore`: put a backup in the database's place, and keep what was there."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import DatabaseOption
from host_tools.store import backups


def restore(
    backup: Annotated[Path, typer.Argument(help="A file made by `lammer backup`.")],
    db: DatabaseOption,
) -> None:
    """Make the audit database a backup's copy. A sync then fetches what the tables still keep."""
    count, kept = backups.restore(backup, db)
    print(f"Restored {count:,} records to {db}. A sync fetches the later ones from the tables.")
    if kept:
        print(f"What was there is kept as {kept}.")
