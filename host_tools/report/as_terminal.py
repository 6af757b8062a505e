"""A report for a terminal 80 columns wide."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from host_tools.money import dollars
from host_tools.report import wording
from host_tools.report.model import Figures, Report
from host_tools.report.wording import percent


def report_as_terminal(report: Report) -> Iterator[RenderableType]:
    yield Text(wording.scope_in_words(report), style="bold")
    for warning in wording.warnings(report):
        yield Text(f"Warning: {warning}", style="yellow")

    groups = [[("Total", report.total)], *(each.rows for each in wording.breakdowns(report))]
    yield from _table(
        ("Money", "Settled", "Staked", "Returned", "Hold"),
        ([_money(*row) for row in rows] for rows in groups),
    )
    yield from _table(
        ("Hold", "Actual", "Expected", "95% band", "Verdict"),
        ([_hold(*row) for row in rows if row[1].settled] for rows in groups),
    )
    yield from _table(
        ("Incidents", "Voids", "Refunds", "Refunded", "Faults", "Tax flags"),
        ([_incidents(*row) for row in rows if _has_incidents(row[1], report)] for rows in groups),
    )
    for listing in wording.listings(report):
        yield Text(f"\n{listing.title}", style="bold", end="")
        yield from _table(listing.headings, [listing.rows])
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


def _table(
    headings: Sequence[str], groups: Iterable[Sequence[Sequence[str]]]
) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    # Folded where it is narrow, because a figure cut short reads as another figure.
    table.add_column(headings[0], overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    for rows in groups:
        for row in rows:
            table.add_row(*map(Text, row))
        table.add_section()
    yield Text()
    yield table
