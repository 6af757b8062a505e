"""The `lammer` command."""

import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from host_tools.commands.audit import audit
from host_tools.commands.console import console
from host_tools.commands.demo import demo
from host_tools.commands.deploy import deploy
from host_tools.commands.dice import app as dice
from host_tools.commands.dice_head import head
from host_tools.commands.init import init
from host_tools.commands.ledtest import ledtest
from host_tools.commands.odds import odds
from host_tools.commands.play import play
from host_tools.commands.power import power
from host_tools.commands.replay import replay
from host_tools.commands.report import report
from host_tools.commands.serve import serve
from host_tools.commands.sign import sign
from host_tools.commands.sim import sim
from host_tools.commands.sync import sync
from host_tools.commands.verify import verify
from host_tools.errors import UserError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    *(demo, init, sim, play, odds, sign),
    *(deploy, verify, console, power, ledtest),
    *(sync, serve, audit, report, replay),
):
    app.command()(command)
dice.command()(head)
app.add_typer(dice, name="dice")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"lammer {version('lammer')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Simulate, deploy and audit Lammer casino tables."""


def main() -> None:
    """Exits 2 with the cause on any failure. Set LAMMER_DEBUG to see a traceback instead."""
    try:
        app()
    except Exception as error:
        if os.environ.get("LAMMER_DEBUG"):
            raise
        print(f"lammer: {_cause(error)}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)
    return f"internal error: {error!r}. Set LAMMER_DEBUG=1 for the details, and please report it."
