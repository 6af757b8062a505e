"""Each wager's edge and warnings in brief, for whoever is about to offer it."""

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from host_tools.odds import NoSheet, ParSheet, Simulation, odds_of
from host_tools.odds.as_panel import WIDTH, alarm_panel, between, warning_lines
from host_tools.odds.craps import CrapsOdds
from host_tools.odds.par_sheet import moment, percent
from host_tools.odds.steps import COME_OUT
from host_tools.rules import Config


def review(config: Config) -> dict[str, ParSheet | NoSheet]:
    """A wager past the bound is simulated, lest it favour the player unseen."""
    sheets = odds_of(config)
    for terms in config["wagers"]:
        sheet = sheets[terms["name"]]
        if isinstance(sheet, NoSheet) and sheet.is_past_the_bound:
            sheets[terms["name"]] = CrapsOdds(config, terms).estimate(Simulation())
    return sheets


def print_review(sheets: dict[str, ParSheet | NoSheet], console: Console) -> None:
    for name, sheet in sheets.items():
        edge = _edge(sheet) if isinstance(sheet, ParSheet) else sheet.reason
        console.print(Text.assemble((name, "bold"), f": {edge}"), width=WIDTH)
        if notes := sheet.notes:
            console.print(Padding.indent(warning_lines(notes), 2), width=WIDTH)


def print_alarms(sheets: dict[str, ParSheet | NoSheet], console: Console) -> None:
    for name, sheet in sheets.items():
        if isinstance(sheet, ParSheet) and sheet.alarm:
            console.print(alarm_panel(sheet, name), width=WIDTH)


def _edge(sheet: ParSheet) -> str:
    def at(point: int) -> str:
        interval = f" ({between(sheet.edge_interval(point))})" if sheet.samples else ""
        return percent(sheet.edges[point]) + interval

    words = f"{'no exact figure; estimated ' if sheet.samples else ''}house edge {at(COME_OUT)}"
    if sheet.edges_by_point:
        worst = sheet.worst_point
        words += f" on a come-out; the worst for the house is {at(worst)}, {moment(worst)}"
    return words + (", before its max_win" if sheet.cap else "")
