"""`lammer sim`: a simulated table in a browser."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.catalog import GAMES
from host_tools.commands.options import KeysOption, MicroPythonOption
from host_tools.resources import HW
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table

_LOOPBACK = "127.0.0.1"


def sim(
    table: Annotated[
        str, typer.Argument(help=f"A table file, or one of: {', '.join(GAMES)}.")
    ] = "craps",
    state: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Where the table is kept between runs. By default, in your own data folder.",
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    keys: KeysOption = None,
    micropython: MicroPythonOption = None,
) -> None:
    """Deal a simulated table in a browser, with the real firmware behind it."""
    # The other commands should not wait for the web server's imports.
    from host_tools.web.app import run_server
    from host_tools.web.virtual.serving import virtual_app
    from host_tools.web.virtual.state import claim, default_folder

    is_built_in = table in GAMES and not Path(table).is_file()
    file = load_table(HW / "tables" / f"{table}.toml" if is_built_in else table)
    with (
        claim(state or default_folder(file.table)) as folder,
        virtual_app(file, folder, KeyStore(keys), micropython) as app,
    ):
        print(f"Table {file.table}, simulated, is kept in {folder.path}")
        address = f"http://{_LOOPBACK}:{port}" if port else ""
        for title, path in app.state.links:
            print(f"  {title:<8}{address}{path}")
        run_server(app, _LOOPBACK, port)
