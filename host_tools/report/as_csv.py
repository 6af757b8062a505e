"""A report for spreadsheets: a row for each table, day and wager, so that columns add up."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from host_tools.output.spreadsheet import as_text
from host_tools.report.as_json import figures_as_json
from host_tools.report.credits import credits_by_table
from host_tools.report.model import Figures, Report
from host_tools.report.position import Cashier
from host_tools.report.shifts import Takings

_BALANCES = ("outstanding", "debts")
_NO_CREDITS = asdict(Cashier()) | dict.fromkeys(_BALANCES, 0)
# How the names of amounts end.
_MONEY = (
    *("staked", "returned", "hold", "band_low", "band_high", "refunded"),
    *("bought_in", "cashed_out", "debts_collected", *_BALANCES),
    *("hand_pays", "written_off", "tray_gain", "tray_moved"),
)
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


def report_as_csv(report: Report) -> str:
    return _sheet(["table", "day", "wager", "paytable", *_cells(Figures(), {})], _rows(report))


def shifts_as_csv(report: Report) -> str:
    """A row for each shift and then for each dealer. The rows of one `by` add up."""
    rows: list[dict[str, Any]] = [
        {"by": "shift", "table": as_text(each.table), "journal": as_text(each.journal)}
        | {"shift": each.number, "tray_gain": each.tray_gain, "tray_moved": each.tray_moved}
        | {"opened": each.opened and each.opened["time"]}
        | {"closed": each.closed and each.closed["time"]}
        | each.takings.as_json()
        for each in report.listed_shifts()
    ]
    rows += [
        {"by": "dealer", "dealer": n} | each.as_json() for n, each in report.dealers_in_order()
    ]
    names = "by", "table", "journal", "shift", "opened", "closed", "dealer"
    blank = dict.fromkeys([*names, *Takings().as_json(), "tray_gain", "tray_moved"])
    return _sheet(_in_dollars(blank), (_in_dollars(blank | row).values() for row in rows))


def _sheet(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on ";" finds no new cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows(rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _rows(report: Report) -> Iterator[list[object]]:
    for line, figures in report.lines_in_order():
        names = as_text(line.table), line.day or "undated", as_text(line.wager), line.paytable
        yield [*names, *_cells(figures, asdict(report.cashiers.get(line, Cashier()))).values()]
    # Balances do not add up over days, so each table's stand once, in a row of their own.
    for table, credits in credits_by_table(report).items():
        balances = {name: credits[name] for name in _BALANCES}
        yield [as_text(table), "end", "", "", *_cells(Figures(), balances).values()]


def _cells(figures: Figures, credits: Mapping[str, int | None]) -> dict[str, object]:
    cells = figures_as_json(figures) | _NO_CREDITS | dict(credits)
    # Last, so that every column of release 0.1.0 keeps its place.
    later = {name: cells.pop(name) for name in ("hand_pays", "written_off")}
    return _in_dollars(cells | later)


def _in_dollars(figures: Mapping[str, Any]) -> dict[str, object]:
    cells: dict[str, object] = {}
    for name, value in figures.items():
        if name.endswith(_MONEY):
            cells[f"{name}_dollars"] = None if value is None else Decimal(value).scaleb(-2)
        else:
            cells[name] = round(value, 6) if isinstance(value, float) else value
    return cells
