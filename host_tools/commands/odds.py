"""`lammer odds`: the par sheet of each wager on a table."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from host_tools.odds import par_sheets
from host_tools.odds.as_json import par_sheet_as_json
from host_tools.odds.as_panel import par_sheet_as_panel
from host_tools.table_file import load_table


def odds(
    table: Annotated[Path, typer.Argument(help="The table file.")],
    json_output: Annotated[
        bool, typer.Option("--json", help="Print JSON, with the exact fractions.")
    ] = False,
) -> None:
    """Print each wager's exact odds beside the filed figures."""
    config = load_table(table).config()
    sheets = par_sheets(config)
    if json_output:
        print(json.dumps({wager: par_sheet_as_json(sheet) for wager, sheet in sheets.items()}))
        return

    console = Console()
    console.print(Text(f"Par sheet of table {config['table']} ({config['game']})", style="bold"))
    for sheet in sheets.values():
        console.print()
        console.print(par_sheet_as_panel(sheet))
