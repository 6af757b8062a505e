"""What the par sheets say to expect of one cent staked on each of a table's wagers."""

import hashlib
from dataclasses import dataclass

from host_tools.errors import UserError
from host_tools.odds import ParSheet, par_sheets
from host_tools.rules import Config


@dataclass(frozen=True)
class Odds:
    edge: float
    deviation: float
    tail: float  # the cube root of the return's third central moment, which scales with the stake


@dataclass(frozen=True)
class Price:
    wager: str
    paytable: str
    pays: str
    odds: Odds | None  # None if the host has no rules for it


def prices_of(config: Config) -> list[Price]:
    """In the order of the configuration's wagers."""
    names = [wager["name"] for wager in config["wagers"]]
    try:
        sheets = par_sheets(config)
    except (UserError, KeyError, TypeError, AttributeError):
        # The money still counts, and the report says that it has nothing to hold it against.
        return [Price(name, "unknown", "", None) for name in names]
    return [price_of(name, sheets[name]) for name in names]


def price_of(wager: str, sheet: ParSheet) -> Price:
    pays = ", ".join(f"{level}: {pay}" for level, pay in sorted(sheet.paytable.pays.items()))
    # A house may change its own pays, and each version needs a line of its own.
    name = sheet.paytable.name or f"own-{hashlib.sha256(pays.encode()).hexdigest()[:6]}"
    mean = sheet.expected_return
    third_moment = sum(each.chance * (each.stakes_returned - mean) ** 3 for each in sheet.levels)
    tail = max(float(third_moment), 0) ** (1 / 3)
    odds = Odds(float(sheet.house_edge), sheet.standard_deviation, tail)
    return Price(wager, f"{name} crapless" if sheet.crapless_odds else name, pays, odds)
