"""A report as one page that loads nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from host_tools.fairness import Fairness
from host_tools.fairness import wording as dice_wording
from host_tools.output.money import dollars
from host_tools.report import charts, wording
from host_tools.report.model import Report


def report_as_html(report: Report) -> str:
    return _render("page.html", report=report)


def rolls_as_html(name: str, fairness: Fairness) -> str:
    return _render("rolls.html", name=name, fairness=fairness)


def _render(page: str, **data: object) -> str:
    environment = Environment(
        loader=PackageLoader("host_tools.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "dollars": lambda cents: dollars(round(cents)),
        "percent": wording.percent,
        "count": "{:,}".format,
    }
    template = environment.get_template(page)
    return template.render(wording=wording, dice_wording=dice_wording, charts=charts, **data)
