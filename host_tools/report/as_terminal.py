"""A report for a terminal 80 columns wide."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rich.console import RenderableType
from rich.text import Text

from host_tools.journal.events import Event
from host_tools.report import wording
from host_tools.report.dice import dice_as_terminal
from host_tools.report.model import Report
from host_tools.report.terminal_table import terminal_table


def report_as_terminal(report: Report) -> Iterator[RenderableType]:
    yield Text(wording.scope_in_words(report), style="bold")
    for warning in wording.warnings(report):
        yield Text(f"Warning: {warning}", style="yellow")

    groups = [[("Total", report.total)], *(each.rows for each in wording.breakdowns(report))]
    yield from terminal_table(
        ("Money", *wording.MONEY_HEADINGS),
        ([(name, *wording.money_cells(each)) for name, each in rows] for rows in groups),
    )
    yield from terminal_table(
        ("Hold", *wording.ODDS_HEADINGS),
        (
            [(name, *wording.odds_cells(each)) for name, each in rows if each.settled]
            for rows in groups
        ),
    )
    total = [("Total", *wording.incident_cells(report.total))]
    yield from terminal_table(
        ("Incidents", *wording.INCIDENT_HEADINGS), [total, *map(wording.incident_rows, groups[1:])]
    )
    for listing in wording.listings(report):
        yield Text(f"\n{listing.title}", style="bold", end="")
        yield from terminal_table(listing.headings, [listing.rows])
    if report.dice.handling:
        yield Text()
        yield from dice_as_terminal(report.fairness, report.dice.handling)
    yield Text("\n" + "\n".join(wording.notes(report)), style="dim")


def exceptions_as_terminal(lines: list[Event]) -> Iterator[RenderableType]:
    for (table, journal), its in groupby(lines, itemgetter("table", "journal")):
        yield Text(f"Table {table}, journal {journal}", style="bold", end="")
        rows = [wording.exception_cells(each) for each in its]
        yield from terminal_table(wording.EXCEPTION_HEADINGS, [rows], ends_in_words=True)
        yield Text()
    yield Text(f"Exceptions: {len(lines):,}. {wording.NOT_VERIFIED}", style="dim")
