"""A report as one page that loads nothing."""

from datetime import tzinfo

from host_tools.fairness import Fairness
from host_tools.fairness import wording as dice_wording
from host_tools.output.money import dollars
from host_tools.output.paper import environment_of
from host_tools.report import charts, wording
from host_tools.report.closing_sheet import sheet_of
from host_tools.report.model import Report
from host_tools.report.shifts import Shift


def report_as_html(report: Report) -> str:
    return _render("page.html", report=report)


def closing_sheet_as_html(shift: Shift, zone: tzinfo) -> str:
    return _render("closing_sheet.html", zone=zone, **sheet_of(shift))


def rolls_as_html(name: str, fairness: Fairness) -> str:
    return _render("rolls.html", name=name, fairness=fairness)


def _render(page: str, **data: object) -> str:
    environment = environment_of("host_tools.report")
    environment.filters |= {
        "dollars": lambda cents: dollars(round(cents)),
        "percent": wording.percent,
        "exception_cells": wording.exception_cells,
        "count": "{:,}".format,
    }
    template = environment.get_template(page)
    return template.render(wording=wording, dice_wording=dice_wording, charts=charts, **data)
