"""A report for spreadsheets: a row for each table, day and wager, so that columns add up."""

import csv
import io
from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal

from host_tools.report.as_json import figures_as_json
from host_tools.report.credits import credits_by_table
from host_tools.report.model import Figures, Report
from host_tools.report.position import Cashier

_BALANCES = ("outstanding", "debts")
_NO_CREDITS = asdict(Cashier()) | dict.fromkeys(_BALANCES, 0)
# How the names of amounts end.
_MONEY = (
    *("staked", "returned", "hold", "band_low", "band_high", "refunded"),
    *("bought_in", "cashed_out", "debts_collected", *_BALANCES),
)
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


def report_as_csv(report: Report) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on ";" finds no new cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["table", "day", "wager", "paytable", *_cells(Figures(), {})])
    writer.writerows(_rows(report))
    return _BYTE_ORDER_MARK + text.getvalue()


def _rows(report: Report) -> Iterator[list[object]]:
    for line, figures in report.lines_in_order():
        names = _as_text(line.table), line.day or "undated", _as_text(line.wager), line.paytable
        yield [*names, *_cells(figures, asdict(report.cashiers.get(line, Cashier()))).values()]
    # Balances do not add up over days, so each table's stand once, in a row of their own.
    for table, credits in credits_by_table(report).items():
        balances = {name: credits[name] for name in _BALANCES}
        yield [_as_text(table), "end", "", "", *_cells(Figures(), balances).values()]


def _cells(figures: Figures, credits: dict[str, int]) -> dict[str, object]:
    cells: dict[str, object] = {}
    for name, value in (figures_as_json(figures) | _NO_CREDITS | credits).items():
        if name.endswith(_MONEY):
            cells[f"{name}_dollars"] = None if value is None else Decimal(value).scaleb(-2)
        else:
            cells[name] = round(value, 6) if isinstance(value, float) else value
    return cells


def _as_text(name: str) -> str:
    """Only a letter is safe in front: anything else may start a formula, a number or a date."""
    return f"'{name}" if name and not name[0].isalpha() else name
