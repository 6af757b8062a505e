"""Exact odds, worked out from the host's own rules each time and never stored."""

from host_tools.odds import asia, craps
from host_tools.odds.par_sheet import Level, ParSheet
from host_tools.rules import ASIA_POKER, Config

__all__ = ["Level", "ParSheet", "par_sheets", "unpriced"]


def par_sheets(config: Config) -> dict[str, ParSheet]:
    """A par sheet for each of a table's wagers that has exact odds, by name."""
    return asia.par_sheets(config) if config["game"] == ASIA_POKER else craps.par_sheets(config)


def unpriced(config: Config) -> dict[str, str]:
    """Why each of the table's other wagers has none."""
    return dict(asia.UNPRICED) if config["game"] == ASIA_POKER else {}
