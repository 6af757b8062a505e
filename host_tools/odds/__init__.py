"""Exact odds, worked out from the host's own rules each time and never stored."""

from host_tools.odds.craps import par_sheets
from host_tools.odds.par_sheet import Level, ParSheet

__all__ = ["Level", "ParSheet", "par_sheets"]
