"""`lammer verify`: compare a table's program with a release's."""

import re
from importlib.metadata import version
from typing import Annotated

import typer

from host_tools.deploy import image
from host_tools.deploy.board import service_board
from host_tools.deploy.compiler import compiled_program
from host_tools.deploy.inspection import measured_digest, reported_digest
from host_tools.errors import UserError
from host_tools.link.serial_line import SerialLine


def verify(
    port: Annotated[
        str | None,
        typer.Argument(help="The table's USB port. With none, print this release's digest."),
    ] = None,
    digest: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="An approved digest, in place of this release's."),
    ] = None,
    service: Annotated[
        bool,
        typer.Option("--service", help="Hash the files from here. It needs the service jumper."),
    ] = False,
) -> None:
    """Compare a table's program digest with a release's. Exits 0 if they match, 1 if not."""
    if digest is None:
        expected = image.program_digest(image.file_digests(compiled_program()))
        print(f"Release {version('lammer')}: {expected}")
    else:
        expected = "".join(digest.lower().split())
        if not re.fullmatch(r"[0-9a-f]{64}", expected):
            raise UserError("A digest is 64 hexadecimal digits.")
        print(f"Approved: {expected}")
    if port is None:
        return
    if service:
        with service_board(port) as board:
            found = measured_digest(board)
    else:
        with SerialLine(port) as line:
            found = reported_digest(line)
    print(f"Table, {'as hashed from here' if service else 'by its own word'}: {found}")
    print("They match." if found == expected else "THEY DIFFER.")
    raise typer.Exit(0 if found == expected else 1)
