"""Exact odds, worked out from the host's own rules each time and never stored."""

from host_tools.odds import asia
from host_tools.odds.craps import CrapsOdds
from host_tools.odds.estimate import Simulation
from host_tools.odds.par_sheet import Level, NoSheet, ParSheet
from host_tools.rules import ASIA_POKER, Config

__all__ = ["Level", "NoSheet", "ParSheet", "Simulation", "odds_of", "par_sheets", "unpriced"]


def odds_of(config: Config, simulation: Simulation | None = None) -> dict[str, ParSheet | NoSheet]:
    """Of each of a table's wagers, by name. With `simulation`, the craps wagers' are estimates."""
    if config["game"] == ASIA_POKER:
        return {**asia.UNPRICED, **asia.par_sheets(config)}
    wagers = {terms["name"]: CrapsOdds(config, terms) for terms in config["wagers"]}
    return {
        name: each.estimate(simulation) if simulation else each.exact()
        for name, each in wagers.items()
    }


def par_sheets(config: Config) -> dict[str, ParSheet]:
    """A par sheet for each of a table's wagers that has exact odds, by name."""
    return {name: each for name, each in odds_of(config).items() if isinstance(each, ParSheet)}


def unpriced(config: Config) -> dict[str, str]:
    """Why each of the table's other wagers has none."""
    odds = odds_of(config)
    return {name: each.reason for name, each in odds.items() if isinstance(each, NoSheet)}
