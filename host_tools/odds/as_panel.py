"""A par sheet for people, in a terminal 80 columns wide."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from host_tools.odds.estimate import CONFIDENCE, Interval
from host_tools.odds.filed import FiledFigure
from host_tools.odds.par_sheet import Cap, Level, NoSheet, ParSheet, Reading, percent
from host_tools.odds.steps import COME_OUT
from host_tools.output.money import dollars

WIDTH = 80
_INTERVAL = f"{CONFIDENCE:.0%} interval"


def par_sheet_as_panel(sheet: ParSheet) -> Panel:
    parts: list[RenderableType] = [_levels(sheet), Text(), _figures(sheet)]
    if sheet.reading.markers:
        parts = [marker_lines(sheet.reading), Text(), *parts]
    if sheet.samples:
        wagers, seed = sheet.samples[COME_OUT].simulation
        note = f"An estimate, not exact: {wagers:,} simulated wagers, from seed {seed}."
        parts = [Text(note, style="bold yellow"), Text(), *parts]
    if sheet.alarm:
        parts = [alarm_panel(sheet, sheet.title), Text(), *parts]
    if sheet.edges_by_point:
        note = "Those figures are for a come-out. By when the wager is placed:"
        parts += [Text(), Text(note), Text(), _by_point(sheet)]
    if sheet.cap:
        when = ", on a come-out" if sheet.edges_by_point else ""
        note = f"A win is capped at {dollars(sheet.cap.max_win)}. With that cap{when}:"
        parts += [Text(), Text(note), Text(), _at_limits(sheet, sheet.cap)]
    if sheet.notes:
        parts += [Text(), warning_lines(sheet.notes)]
    return _panel(sheet.title, sheet.label, Group(*parts))


def unpriced_as_panel(wager: NoSheet) -> Panel:
    notes = Group(Text(), warning_lines(wager.notes)) if wager.notes else Group()
    markers = Group(marker_lines(wager.reading), Text()) if wager.reading.markers else Group()
    return _panel(wager.title, "no par sheet", Group(markers, Text(wager.reason), notes))


def alarm_panel(sheet: ParSheet, name: str) -> Panel:
    """Loud without colour too."""
    title = f"THIS WAGER {'FAVOURS' if sheet.favours_player else 'MAY FAVOUR'} THE PLAYER"
    return Panel(Text(f"{name}. {sheet.alarm}"), box.DOUBLE, title=title, style="bold red")


def between(interval: Interval) -> str:
    return " to ".join(map(percent, interval))


def _panel(title: str, label: str, body: RenderableType) -> Panel:
    heading = Text.assemble((title, "bold"), f" · {label}")
    return Panel(body, title=heading, title_align="left", padding=(1, 2), width=WIDTH)


def _levels(sheet: ParSheet) -> Table:
    table = Table(box=box.SIMPLE, show_edge=False, show_footer=True, expand=True, pad_edge=False)
    all_hands = sum(level.hands or 0 for level in sheet.levels)
    total_chance = sum((level.chance for level in sheet.levels), Fraction(0))
    spread = _INTERVAL if sheet.samples else "One in"
    columns = {
        sheet.counts.capitalize(): "Total",
        "Pays": "",
        "Chance": percent(total_chance),
        **({"Hands": f"{all_hands:,}"} if all_hands else {spread: ""}),
        "Return": percent(sheet.expected_return),
    }
    for header, footer in columns.items():
        # Folded in a narrow terminal, because a figure cut short reads as another figure.
        table.add_column(header, footer, justify="right", overflow="fold")
    for level in sheet.levels:
        table.add_row(
            Text(level.name or str(level.level)),
            str(level.pay or "loses"),
            percent(level.chance),
            f"{level.hands:,}" if all_hands else _rarity(sheet, level),
            percent(level.expected_return) if level.pay else "",
            style=None if level.pay else "dim",
        )
    return table


def _rarity(sheet: ParSheet, level: Level) -> str:
    if level.is_never_paid:
        return "never"
    if sheet.samples:
        interval = sheet.samples[COME_OUT].chance_interval([level.level])
        return between(interval).replace("% to ", "-")
    if not level.chance:
        return "with a point"
    one_in = Decimal(level.chance.denominator) / level.chance.numerator
    return f"{one_in:,.1f}" if one_in < 10**10 else f"{one_in:.2e}"


def _figures(sheet: ParSheet) -> Table:
    grid = Table.grid(padding=(0, 3))
    grid.add_column()
    grid.add_column(justify="right", style="bold", overflow="fold")
    grid.add_column(overflow="fold")
    edge, hits = sheet.house_edge, sheet.hit_frequency
    beside = [_beside(edge, sheet.filed_edge), _beside(hits, sheet.filed_hit_frequency)]
    if sheet.samples:
        intervals = sheet.edge_interval(), sheet.hit_interval
        beside = [Text(f"{_INTERVAL} {between(each)}") for each in intervals]
    grid.add_row("House edge", percent(edge), beside[0])
    grid.add_row("Hit frequency", percent(hits), beside[1])
    grid.add_row("Variance", f"{float(sheet.variance):.4f}")
    grid.add_row("Standard deviation", f"{sheet.standard_deviation:.4f}", "stakes")
    if sheet.expected_rolls:
        grid.add_row("Expected length", f"{float(sheet.expected_rolls):.4f}", "rolls")
    return grid


def _by_point(sheet: ParSheet) -> Table:
    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
    for header in ("Point", "House edge", *([_INTERVAL] if sheet.samples else []), ""):
        table.add_column(header, justify="right", overflow="fold")
    worst = sheet.edges[sheet.worst_point]
    for point, edge in sheet.edges.items():
        table.add_row(
            str(point or "come-out"),
            percent(edge),
            *([between(sheet.edge_interval(point))] if sheet.samples else []),
            "worst for the house" if edge == worst else "",
        )
    return table


def _at_limits(sheet: ParSheet, cap: Cap) -> Table:
    table = Table(box=box.SIMPLE, show_edge=False, expand=True, pad_edge=False)
    for header in ("Limits", "Minimum", "House edge", "Maximum", "House edge"):
        table.add_column(header, justify="right", overflow="fold")
    for name, stakes in cap.stakes.items():
        ends = [(dollars(stake), percent(sheet.at_stake(stake).house_edge)) for stake in stakes]
        table.add_row(Text(name), *ends[0], *ends[1])
    return table


def _beside(exact: Fraction, filed: FiledFigure | None) -> Text:
    if filed is None:
        return Text()
    if filed.agrees_with(exact):
        return Text(f"filed {filed}, agrees", style="green")
    return Text(f"filed {filed}, differs", style="bold yellow")


def marker_lines(reading: Reading) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column()
    for name, needs in reading.markers:
        grid.add_row(Text(f"Marker {name}:"), Text(needs))
    return grid


def warning_lines(warnings: Sequence[str]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="bold yellow", no_wrap=True)
    grid.add_column()
    for warning in warnings:
        grid.add_row("Warning:", Text(warning))
    return grid
