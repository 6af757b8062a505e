"""`lammer odds`: the par sheet of each wager on a table."""

import json
from typing import Annotated

import typer
from rich.console import Console

from host_tools.commands.options import TableArgument
from host_tools.errors import UserError
from host_tools.odds import Simulation
from host_tools.odds.whole_table import odds_as_json, print_odds
from host_tools.table_file import load_table


def odds(
    table: TableArgument,
    json_output: Annotated[
        bool, typer.Option("--json", help="Print JSON, with the exact fractions.")
    ] = False,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Estimate the craps wagers by playing each N times.")
    ] = False,
    wagers: Annotated[
        int | None,
        typer.Argument(
            metavar="N",
            min=1000,
            max=1_000_000_000,
            help=f"After TABLE --simulate. By default {Simulation().wagers:,}.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, help=f"Of the simulation's dice. By default {Simulation().seed}."),
    ] = None,
) -> None:
    """Print each wager's exact odds beside the filed figures."""
    given = {name: n for name, n in (("wagers", wagers), ("seed", seed)) if n is not None}
    if given and not simulate:
        raise UserError("A number of wagers and --seed are for a simulation: add --simulate.")
    config, simulation = load_table(table).config(), Simulation(**given) if simulate else None
    if json_output:
        print(json.dumps(odds_as_json(config, simulation)))
    else:
        print_odds(config, Console(), simulation)
