"""A par sheet for people, in a terminal 80 columns wide."""

from fractions import Fraction

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from host_tools.odds.filed import FiledFigure
from host_tools.odds.par_sheet import Cap, ParSheet, percent
from host_tools.output.money import dollars

WIDTH = 80


def par_sheet_as_panel(sheet: ParSheet) -> Panel:
    parts: list[RenderableType] = [_levels(sheet), Text(), _figures(sheet)]
    if sheet.cap:
        note = f"A win is capped at {dollars(sheet.cap.max_win)}. With that cap:"
        parts += [Text(), Text(note), Text(), _at_limits(sheet, sheet.cap)]
    if sheet.warnings:
        parts += [Text(), _warnings(sheet)]
    return _panel(sheet.title, sheet.label, Group(*parts))


def unpriced_as_panel(wager: str, reason: str) -> Panel:
    return _panel(wager.replace("-", " ").title(), "no par sheet", Text(reason))


def _panel(title: str, label: str, body: RenderableType) -> Panel:
    heading = Text.assemble((title, "bold"), f" · {label}")
    return Panel(body, title=heading, title_align="left", padding=(1, 2), width=WIDTH)


def _levels(sheet: ParSheet) -> Table:
    table = Table(box=box.SIMPLE, show_edge=False, show_footer=True, expand=True, pad_edge=False)
    all_hands = sum(level.hands or 0 for level in sheet.levels)
    total_chance = sum((level.chance for level in sheet.levels), Fraction(0))
    columns = {
        sheet.counts.capitalize(): "Total",
        "Pays": "",
        "Chance": percent(total_chance),
        **({"Hands": f"{all_hands:,}"} if all_hands else {"One in": ""}),
        "Return": percent(sheet.expected_return),
    }
    for header, footer in columns.items():
        # Folded in a narrow terminal, because a figure cut short reads as another figure.
        table.add_column(header, footer, justify="right", overflow="fold")
    for level in sheet.levels:
        table.add_row(
            level.name or str(level.level),
            str(level.pay or "loses"),
            percent(level.chance),
            f"{level.hands:,}" if all_hands else f"{float(1 / level.chance):,.1f}",
            percent(level.expected_return) if level.pay else "",
            style=None if level.pay else "dim",
        )
    return table


def _figures(sheet: ParSheet) -> Table:
    grid = Table.grid(padding=(0, 3))
    grid.add_column()
    grid.add_column(justify="right", style="bold", overflow="fold")
    grid.add_column(overflow="fold")
    for name, exact, filed in (
        ("House edge", sheet.house_edge, sheet.filed_edge),
        ("Hit frequency", sheet.hit_frequency, sheet.filed_hit_frequency),
    ):
        grid.add_row(name, percent(exact), _beside(exact, filed))
    grid.add_row("Standard deviation", f"{sheet.standard_deviation:.4f}", "stakes")
    return grid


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


def _warnings(sheet: ParSheet) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="bold yellow", no_wrap=True)
    grid.add_column()
    for warning in sheet.warnings:
        grid.add_row("Warning:", Text(warning))
    return grid
