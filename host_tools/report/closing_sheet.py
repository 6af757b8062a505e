"""What a shift's closing sheet says. It must fit one page, so its lists have a greatest length."""

from collections import Counter
from itertools import accumulate
from math import ceil
from typing import Any

from host_tools.errors import UserError
from host_tools.report.model import Report
from host_tools.report.shifts import Shift, Takings
from host_tools.report.wording import exception_cells

_MOST_DEALERS = 8
_EXCEPTION_LINES = 10
_LINE_CHARACTERS = 70


def shift_in(report: Report, number: int | None) -> Shift:
    """With no number, the last that was closed, or else the one that is open."""
    shifts = [each for each in report.shifts if each.number and each.is_listed]
    if not shifts:
        raise UserError("There is no shift: no table here has been opened or closed.")
    if len({each.table for each in shifts}) > 1:
        tables = ", ".join(sorted({each.table for each in shifts}))
        raise UserError(f"Name one table with --table or --journal. These have shifts: {tables}.")
    if number is None:
        return ([each for each in shifts if each.closed] or shifts)[-1]
    found = [each for each in shifts if each.number == number]
    if len(found) > 1:
        journals = ", ".join(each.journal for each in found)
        raise UserError(
            f"Name one journal with --journal. These have a shift {number}: {journals}."
        )
    if not found:
        raise UserError(f"There is no shift {number}. The last is {shifts[-1].number}.")
    return found[0]


def sheet_of(shift: Shift) -> dict[str, Any]:
    dealers = [(str(number or "unnamed"), each) for number, each in shift.dealers.items()]
    if len(dealers) > _MOST_DEALERS:
        dealers, rest = dealers[: _MOST_DEALERS - 1], dealers[_MOST_DEALERS - 1 :]
        sums = {name: sum(vars(each)[name] for _, each in rest) for name in vars(Takings())}
        dealers.append((f"{len(rest)} others", Takings(**sums)))
    # Where some must be left off, those about the most money stay.
    largest = sorted(
        shift.exceptions, key=lambda each: -(each.get("amount") or each.get("stake", 0))
    )
    lines = accumulate(ceil(len(exception_cells(each)[-1]) / _LINE_CHARACTERS) for each in largest)
    shown = [each for each, used in zip(largest, lines, strict=True) if used <= _EXCEPTION_LINES]
    return {
        "shift": shift,
        "dealers": dealers,
        "exceptions": sorted(shown, key=lambda each: each["record"]),
        "counts": Counter(each["type"] for each in shift.exceptions),
    }
