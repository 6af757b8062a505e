"""All of a table's par sheets, for programs and for people."""

from rich.console import Console
from rich.text import Text

from host_tools.odds import ParSheet, Simulation, odds_of
from host_tools.odds.as_json import par_sheet_as_json, unpriced_as_json
from host_tools.odds.as_panel import par_sheet_as_panel, unpriced_as_panel
from host_tools.rules import Config


def odds_as_json(
    config: Config, simulation: Simulation | None = None
) -> dict[str, dict[str, object]]:
    return {
        name: par_sheet_as_json(each) if isinstance(each, ParSheet) else unpriced_as_json(each)
        for name, each in odds_of(config, simulation).items()
    }


def print_odds(config: Config, console: Console, simulation: Simulation | None = None) -> None:
    sheets = odds_of(config, simulation).values()
    console.print(Text(f"Par sheet of table {config['table']} ({config['game']})", style="bold"))
    for each in sheets:
        console.print()
        console.print(
            par_sheet_as_panel(each) if isinstance(each, ParSheet) else unpriced_as_panel(each)
        )
