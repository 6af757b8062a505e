"""Each wager's edge and warnings in brief, for whoever is about to offer it."""

from rich.console import Console, Group
from rich.padding import Padding
from rich.text import Text

from firmware.descriptions import BUILT_IN
from host_tools.odds import NoSheet, ParSheet, Simulation, odds_of
from host_tools.odds.as_panel import WIDTH, alarm_panel, between, marker_lines, warning_lines
from host_tools.odds.craps import CrapsOdds
from host_tools.odds.par_sheet import moment, percent
from host_tools.odds.steps import COME_OUT
from host_tools.rules import Config

_PAID = {
    "count": "Paid by count: by how many markers are complete.",
    "name": "Paid by name: the best award among the complete markers.",
}


def review(config: Config) -> dict[str, ParSheet | NoSheet]:
    """A wager past the bound is simulated, lest it favour the player unseen."""
    sheets = odds_of(config)
    for terms in config["wagers"]:
        sheet = sheets[terms["name"]]
        if isinstance(sheet, NoSheet) and sheet.is_past_the_bound:
            sheets[terms["name"]] = CrapsOdds(config, terms).estimate(Simulation())
    return sheets


def print_review(config: Config, sheets: dict[str, ParSheet | NoSheet], console: Console) -> None:
    for terms in config["wagers"]:
        name, sheet = terms["name"], sheets[terms["name"]]
        edge = _edge(sheet) if isinstance(sheet, ParSheet) else sheet.reason
        console.print(Text.assemble((name, "bold"), f": {edge}"), width=WIDTH)
        details = Group(*_terms(terms), marker_lines(sheet.reading), warning_lines(sheet.notes))
        console.print(Padding.indent(details, 2), width=WIDTH)


def print_alarms(sheets: dict[str, ParSheet | NoSheet], console: Console) -> None:
    for name, sheet in sheets.items():
        if isinstance(sheet, ParSheet) and sheet.alarm:
            console.print(alarm_panel(sheet, name), width=WIDTH)


def _terms(terms: Config) -> list[str]:
    if terms["name"] in BUILT_IN:
        return [f"Label {BUILT_IN[terms['name']][0]}."]
    return [f"Label {terms['label']}. {_PAID[terms['by']]}"] if "markers" in terms else []


def _edge(sheet: ParSheet) -> str:
    def at(point: int) -> str:
        interval = f" ({between(sheet.edge_interval(point))})" if sheet.samples else ""
        return percent(sheet.edges[point]) + interval

    words = f"{'no exact figure; estimated ' if sheet.samples else ''}house edge {at(COME_OUT)}"
    if worst := sheet.worst_point:
        words += f" on a come-out; the worst for the house is {at(worst)}, {moment(worst)}"
    elif sheet.edges_by_point:
        words += " on a come-out, which is the worst moment for the house"
    return words + (", before its max_win" if sheet.cap else "")
