"""What the tables took and paid. `build_report` makes the data; each `as_` module presents it."""

from host_tools.report.building import build_report
from host_tools.report.model import Figures, Report
from host_tools.report.scope import Scope

__all__ = ["Figures", "Report", "Scope", "build_report"]
