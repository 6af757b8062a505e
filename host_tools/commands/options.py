"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.errors import UserError

TableArgument = Annotated[Path, typer.Argument(help="The table file.")]
DatabaseOption = Annotated[Path, typer.Option("--db", metavar="FILE", help="The audit database.")]
PortsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="PORT...", help="Serial ports or pyserial URLs.")
]
SiteOption = Annotated[
    Path | None,
    typer.Option("--site", metavar="FILE", help="The site file: tables, ports and database."),
]
CopyOption = Annotated[
    Path | None,
    typer.Option(
        "--copy",
        metavar="FILE",
        help="A second database, on another disk. A record is acknowledged once both hold it.",
    ),
]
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
JournalOption = Annotated[
    str | None, typer.Option(metavar="ID", help="One journal, where several bear a name.")
]
FirstDayOption = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="The first gaming day.")
]
LastDayOption = Annotated[
    str | None, typer.Option("--to", metavar="DATE", help="The last gaming day.")
]
DayStartOption = Annotated[
    int,
    typer.Option(
        metavar="HOUR", envvar="LAMMER_DAY_START", min=0, max=23, help="A gaming day's start."
    ),
]
TimezoneOption = Annotated[
    str, typer.Option(metavar="NAME", envvar="LAMMER_TIMEZONE", help="Such as America/New_York.")
]


def refuse_beside_site(context: typer.Context, *allowed: str) -> None:
    """One place for each setting, so that nobody has to guess which of two holds."""
    for parameter in context.command.params:
        name = parameter.name or ""
        source = context.get_parameter_source(name)
        if name not in ("site", *allowed) and source and source.name == "COMMANDLINE":
            given = "PORT" if name == "ports" else f"--{name}"
            raise UserError(f"With --site, the site file has the settings: leave out {given}.")
