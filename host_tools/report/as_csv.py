"""A report for spreadsheets: a row for each table, day and wager, so that columns add up."""

import csv
import io
from decimal import Decimal

from host_tools.report.as_json import figures_as_json
from host_tools.report.model import Figures, Report

_MONEY = ("staked", "returned", "hold", "band_low", "band_high", "refunded")  # how names end
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


def report_as_csv(report: Report) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on ";" finds no new cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["table", "day", "wager", "paytable", *_cells(Figures())])
    for line, figures in report.lines_in_order():
        names = _as_text(line.table), line.day or "undated", _as_text(line.wager), line.paytable
        writer.writerow([*names, *_cells(figures).values()])
    return _BYTE_ORDER_MARK + text.getvalue()


def _cells(figures: Figures) -> dict[str, object]:
    cells: dict[str, object] = {}
    for name, value in figures_as_json(figures).items():
        if name.endswith(_MONEY):
            cells[f"{name}_dollars"] = None if value is None else Decimal(value).scaleb(-2)
        else:
            cells[name] = round(value, 6) if isinstance(value, float) else value
    return cells


def _as_text(name: str) -> str:
    """Only a letter is safe in front: anything else may start a formula, a number or a date."""
    return f"'{name}" if name and not name[0].isalpha() else name
