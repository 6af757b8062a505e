"""`lammer sim`: a simulated table in a browser, or on a serial port."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import KeysOption, MicroPythonOption
from host_tools.commands.simulated import simulated_app, table_or_game
from host_tools.store.keys import KeyStore
from host_tools.table_file.catalog import GAMES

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
    serial: Annotated[
        Path | None,
        typer.Option(
            metavar="LINK",
            help="Serve no pages: make LINK the table's USB port, for console, sync and serve.",
        ),
    ] = None,
) -> None:
    """Run the real firmware on a simulated table, in a browser or on a port."""
    if serial:
        from host_tools.commands.sim_serial import run_on_port  # Windows has no terminal devices

        run_on_port(table_or_game(table), serial, state, KeyStore(keys), micropython)
        return
    # The other commands should not wait for the web server's imports.
    from host_tools.web.app import run_server

    with simulated_app(table, state, KeyStore(keys), micropython) as app:
        address = f"http://{_LOOPBACK}:{port}" if port else ""
        for title, path in app.state.links:
            print(f"  {title:<8}{address}{path}")
        run_server(app, _LOOPBACK, port)
