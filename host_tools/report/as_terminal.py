"""A report for a terminal 80 columns wide."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from host_tools.output.money import dollars
from host_tools.report import wording
from host_tools.report.dice import dice_as_terminal
from host_tools.report.model import Figures, Report
from host_tools.report.terminal_table import terminal_table
from host_tools.report.wording import percent


def report_as_terminal(report: Report) -> Iterator[RenderableType]:
    yield Text(wording.scope_in_words(report), style="bold")
    for warning in wording.warnings(report):
        yield Text(f"Warning: {warning}", style="yellow")

    groups = [[("Total", report.total)], *(each.rows for each in wording.breakdowns(report))]
    yield from terminal_table(
        ("Money", "Settled", "Staked", "Returned", "Hold"),
        ([_money(*row) for row in rows] for rows in groups),
    )
    yield from terminal_table(
        ("Hold", "Actual", "Expected", "95% band", "Verdict"),
        ([_hold(name, each) for name, each in rows if each.settled] for rows in groups),
    )
    yield from terminal_table(
        ("Incidents", "Voids", "Refunds", "Refunded", "Faults", "Tax flags"),
        (
            [_incidents(name, each) for name, each in rows if _has_incidents(each, report)]
            for rows in groups
        ),
    )
    for listing in wording.listings(report):
        yield Text(f"\n{listing.title}", style="bold", end="")
        yield from terminal_table(listing.headings, [listing.rows])
    if report.dice.handling:
        yield Text()
        yield from dice_as_terminal(report.fairness, report.dice.handling)
    yield Text("\n" + "\n".join(wording.notes(report)), style="dim")


def _money(name: str, figures: Figures) -> Sequence[str]:
    amounts = figures.staked, figures.returned, figures.hold
    return name, f"{figures.settled:,}", *map(dollars, amounts)


def _hold(name: str, figures: Figures) -> Sequence[str]:
    rates = wording.judged_rate(figures), percent(figures.share(figures.expected_hold))
    return name, *rates, wording.band_in_words(figures), wording.VERDICTS[figures.verdict]


def _has_incidents(figures: Figures, report: Report) -> bool:
    counts = figures.voids, figures.refunds, figures.faults, figures.tax_flags
    return figures is report.total or any(counts)


def _incidents(name: str, figures: Figures) -> Sequence[str]:
    counts = figures.voids, figures.refunds, dollars(figures.refunded), figures.faults
    return name, *map(str, counts), str(figures.tax_flags)
