"""`lammer init`: start a table file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from host_tools.errors import UserError
from host_tools.files.resources import HW


def init(
    path: Annotated[Path, typer.Argument(help="The file to write.")] = Path("table.toml"),
    game: Annotated[
        Literal["craps", "crapless", "asia-poker"], typer.Option(help="The table's game.")
    ] = "craps",
) -> None:
    """Write a commented table file to start from."""
    try:
        with path.open("xb") as file:
            file.write((HW / "tables" / f"{game}.toml").read_bytes())
    except FileExistsError:
        raise UserError(f"{path} is there already. Name another file, or delete it.") from None
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}. Edit it, then check it with: lammer odds {path}")
