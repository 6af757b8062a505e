"""`lammer odds`: the par sheet of each wager on a table."""

import json
from typing import Annotated

import typer
from rich.console import Console

from host_tools.commands.options import TableArgument
from host_tools.odds.whole_table import odds_as_json, print_odds
from host_tools.table_file import load_table


def odds(
    table: TableArgument,
    json_output: Annotated[
        bool, typer.Option("--json", help="Print JSON, with the exact fractions.")
    ] = False,
) -> None:
    """Print each wager's exact odds beside the filed figures."""
    config = load_table(table).config()
    if json_output:
        print(json.dumps(odds_as_json(config)))
    else:
        print_odds(config, Console())
