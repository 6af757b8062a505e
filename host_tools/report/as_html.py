"""A report as one page that loads nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from host_tools.money import dollars
from host_tools.report import charts, wording
from host_tools.report.model import Report


def report_as_html(report: Report) -> str:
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
    template = environment.get_template("page.html")
    return template.render(report=report, wording=wording, charts=charts)
