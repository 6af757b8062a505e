"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

TableArgument = Annotated[Path, typer.Argument(help="The table file.")]
DatabaseOption = Annotated[Path, typer.Option("--db", metavar="FILE", help="The audit database.")]
KeysOption = Annotated[
    Path | None,
    typer.Option(
        "--keys",
        metavar="FOLDER",
        help="The tables' keys. By default LAMMER_KEYS, or your own data folder.",
    ),
]
MicroPythonOption = Annotated[
    Path | None,
    typer.Option(
        "--micropython",
        metavar="FILE",
        help="The Unix port to run. By default LAMMER_MICROPYTHON, the PATH, or a download.",
    ),
]
BaudOption = Annotated[
    int, typer.Option(min=1200, max=4_000_000, help="The UART's speed. USB ignores it.")
]
TableNameOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only this table.")]
TimezoneOption = Annotated[
    str, typer.Option(metavar="NAME", envvar="LAMMER_TIMEZONE", help="Such as America/New_York.")
]
