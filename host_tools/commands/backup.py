"""`lammer backup`: one checked file, which may be made while a sync runs."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import DatabaseOption
from host_tools.store.backups import back_up


def backup(
    db: DatabaseOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="BACKUP", help="A file.")],
) -> None:
    """Copy the audit database into one checked file. A sync may be running."""
    print(f"Backed up {back_up(db, output):,} records to {output}. The keys are not in it.")
