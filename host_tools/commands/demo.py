"""`lammer demo`: a short hand on a simulated table."""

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
from host_tools.demo.back_office import prove_play
from host_tools.demo.craps import play_hand
from host_tools.demo.stage import Stage
from host_tools.resources import HW
from host_tools.simulator.table import SimulatedTable
from host_tools.table_file import load_table
from host_tools.unix_port.interpreter import find_micropython, has_viper

_DEMOS = {"craps": ("demo-craps", play_hand), "asia-poker": ("asia-poker", play_round)}


def demo(
    game: Annotated[Literal["craps", "asia-poker"], typer.Option(help="The game.")] = "craps",
    pauses: Annotated[bool, typer.Option(help="On a terminal, pause at each scene.")] = True,
    micropython: MicroPythonOption = None,
) -> None:
    """Watch the real firmware play a hand on simulated hardware, and the host audit it."""
    table_name, play = _DEMOS[game]
    table = load_table(HW / "tables" / f"{table_name}.toml")
    console = Console(highlight=False)
    if table.hardware_settings.dice_head and not has_viper(find_micropython(micropython)):
        console.print(
            "This MicroPython cannot compile the pip reader, so the dealer keys the dice."
        )
        by_hand = table.hardware_settings.model_copy(update={"shaker": "none", "dice_head": False})
        table = replace(table, hardware_settings=by_hand)
    with (
        tempfile.TemporaryDirectory(prefix="lammer-") as folder,
        SimulatedTable(table, Path(folder), micropython) as simulated,
    ):
        console.print("[bold]Lammer[/]: the real firmware on MicroPython, with simulated chips.")
        console.print(
            "Lamps: ●· open  ·● placed  ●● locked  ◐◑ late  ◐◐ won  ◐· lost; then progress."
        )
        stage = Stage(simulated, console, pauses)
        play(stage)
        status = prove_play(stage, Path(folder))
    opener = f"{_own_name()} sim{'' if game == 'craps' else ' ' + game}"
    console.print("\nNow deal it yourself. This opens the table in a browser:")
    console.print(f"  {opener}", style="bold", markup=False, soft_wrap=True)
    raise typer.Exit(status)


def _own_name() -> str:
    """This program as its user can type it: after `make demo` it is not on the PATH."""
    program = Path(sys.argv[0])
    return (
        shlex.quote(str(program)) if program.name == "lammer" and not which("lammer") else "lammer"
    )
