"""Draws a simulated table in the terminal, from the bytes that the firmware sent to its strips."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from host_tools.simulator.bench_table import View
from host_tools.table_file import TableFile
from host_tools.table_file.layout import Lamp

_UNLIT = "grey42"


def draw_table(table: TableFile, view: View, blink: View) -> RenderableType:
    """`blink` is the table half a blink later."""
    wagers = [wager.name for wager in table.wagers]
    lamps = [
        lamp
        for strip in table.layout.strips
        for lamp in strip
        if lamp and lamp.wager in (None, *wagers) and (lamp.spot or 0) <= table.spots
    ]
    display = Panel(Text("\n".join(view.display), "yellow"), title="dealer's display", expand=False)
    bottom = Table.grid(padding=(0, 2))
    bottom.add_row(_spots(table, lamps, view, blink), display)
    return Group(_shared(lamps, view), bottom)


def _shared(lamps: list[Lamp], view: View) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    shared = sorted((lamp for lamp in lamps if not lamp.spot), key=lambda lamp: lamp.signal)
    for signal, group in groupby(shared, key=lambda lamp: lamp.signal):
        row = Text()
        for lamp in group:
            # Brackets, so that a lit marker reads without colour too.
            label = f"[{lamp.label}]" if lamp in view.lamps else f" {lamp.label} "
            row.append(label, _style(lamp, view))
        grid.add_row(signal, row)
    return grid


def _spots(table: TableFile, lamps: list[Lamp], view: View, blink: View) -> RenderableType:
    grid = Table("spot", *(wager.name for wager in table.wagers), box=None, pad_edge=False)
    for spot in range(1, table.spots + 1):
        cells = []
        for wager in table.wagers:
            cell = Text()
            own = [lamp for lamp in lamps if (lamp.spot, lamp.wager) == (spot, wager.name)]
            for _, group in groupby(own, key=lambda lamp: lamp.signal):
                cell += _row_of_lamps(list(group), view, blink) + " "
            cells.append(cell)
        grid.add_row(str(spot), *cells)
    return grid


def _row_of_lamps(lamps: list[Lamp], view: View, blink: View) -> Text:
    """A lamp that is lit for half of each blink is drawn half filled."""
    if lamps[0] not in view.lamps:
        view, blink = blink, view
    row = Text()
    for lamp in lamps:
        shape = "·◐◑●"[(lamp in view.lamps) + 2 * (lamp in blink.lamps)]
        row.append(shape, _style(lamp, view if lamp in view.lamps else blink))
    return row


def _style(lamp: Lamp, view: View) -> str:
    if lamp not in view.lamps:
        return _UNLIT
    # The strips run dim to spare the supply, which a screen need not.
    colour = view.lamps[lamp]
    red, green, blue = (channel * 255 // max(colour) for channel in colour)
    return f"bold rgb({red},{green},{blue})"
