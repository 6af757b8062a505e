"""`lammer demo`: a short hand of each game, on simulated tables."""

import shlex
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from shutil import which
from typing import Annotated, Literal

import typer
from rich.console import Console

from host_tools.commands.options import MicroPythonOption
from host_tools.demo.asia import play_round
from host_tools.demo.back_office import BackOffice
from host_tools.demo.crapless import play_miscall
from host_tools.demo.craps import play_hand
from host_tools.demo.stage import Stage
from host_tools.files.resources import HW
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.table_file import TableFile, load_table
from host_tools.unix_port.interpreter import find_micropython

_DEMOS = {
    "craps": ("demo-craps", play_hand),
    "crapless": ("crapless", play_miscall),
    "asia-poker": ("asia-poker", play_round),
}
_DICE_SPOTS = 4  # so that the table fits a terminal


def demo(
    game: Annotated[
        Literal["craps", "crapless", "asia-poker"] | None, typer.Option(help="Only this game.")
    ] = None,
    pauses: Annotated[bool, typer.Option(help="On a terminal, pause at each scene.")] = True,
    micropython: MicroPythonOption = None,
) -> None:
    """Watch the real firmware play each game on simulated hardware, and the host audit it."""
    interpreter = find_micropython(micropython)
    console = Console(highlight=False)
    console.print("[bold]Lammer[/]: the real firmware on MicroPython, with simulated chips.")
    console.print("Lamps: ●· open  ·● placed  ●● locked  ◐◑ late  ◐◐ won  ◐· lost; then progress.")
    with (
        tempfile.TemporaryDirectory(prefix="lammer-") as folder,
        Database(Path(folder) / "audit.db", create=True) as database,
    ):
        office = BackOffice(Path(folder), database)
        for name, play in [_DEMOS[game]] if game else _DEMOS.values():
            table = _demo_table(name)
            with SimulatedTable(table, Path(folder) / name, interpreter) as simulated:
                stage = Stage(simulated, console, pauses)
                stage.heading(f"Table {table.table} plays {table.game}.")
                play(stage)
                office.sync(stage)
        status = office.prove_play(stage)
    opener = f"{_own_name()} sim{'' if game in (None, 'craps') else f' {game}'}"
    console.print("\nNow deal it yourself. This opens the table in a browser:")
    console.print(f"  {opener}", style="bold", markup=False, soft_wrap=True)
    raise typer.Exit(status)


def _demo_table(name: str) -> TableFile:
    table = load_table(HW / "tables" / f"{name}.toml")
    return table if table.game == "asia-poker" else replace(table, spots=_DICE_SPOTS)


def _own_name() -> str:
    """This program as its user can type it: after `make demo` it is not on the PATH."""
    program = Path(sys.argv[0])
    return (
        shlex.quote(str(program)) if program.name == "lammer" and not which("lammer") else "lammer"
    )
