"""`lammer odds`: the par sheet of each wager on a table."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from host_tools.commands.options import TableArgument
from host_tools.odds import par_sheets, unpriced
from host_tools.odds.as_json import par_sheet_as_json, unpriced_as_json
from host_tools.odds.as_panel import par_sheet_as_panel, unpriced_as_panel
from host_tools.table_file import load_table


def odds(
    table: TableArgument,
    json_output: Annotated[
        bool, typer.Option("--json", help="Print JSON, with the exact fractions.")
    ] = False,
) -> None:
    """Print each wager's exact odds beside the filed figures."""
    config = load_table(table).config()
    sheets, reasons = par_sheets(config), unpriced(config)
    if json_output:
        entries = {wager: unpriced_as_json(reason) for wager, reason in reasons.items()}
        entries |= {wager: par_sheet_as_json(sheet) for wager, sheet in sheets.items()}
        print(json.dumps(entries))
        return

    console = Console()
    console.print(Text(f"Par sheet of table {config['table']} ({config['game']})", style="bold"))
    panels = [unpriced_as_panel(wager, reason) for wager, reason in reasons.items()]
    for panel in panels + [par_sheet_as_panel(sheet) for sheet in sheets.values()]:
        console.print()
        console.print(panel)
