"""All of a table's par sheets, for programs and for people."""

from rich.console import Console
from rich.text import Text

from host_tools.odds import par_sheets, unpriced
from host_tools.odds.as_json import par_sheet_as_json, unpriced_as_json
from host_tools.odds.as_panel import par_sheet_as_panel, unpriced_as_panel
from host_tools.rules import Config


def odds_as_json(config: Config) -> dict[str, dict[str, object]]:
    entries = {wager: unpriced_as_json(reason) for wager, reason in unpriced(config).items()}
    return entries | {name: par_sheet_as_json(each) for name, each in par_sheets(config).items()}


def print_odds(config: Config, console: Console) -> None:
    panels = [unpriced_as_panel(wager, reason) for wager, reason in unpriced(config).items()]
    panels += map(par_sheet_as_panel, par_sheets(config).values())
    console.print(Text(f"Par sheet of table {config['table']} ({config['game']})", style="bold"))
    for panel in panels:
        console.print()
        console.print(panel)
