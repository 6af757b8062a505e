"""What the par sheets say to expect of one cent staked on each of a table's wagers."""

import hashlib
import math
from dataclasses import dataclass
from functools import lru_cache

from host_tools.errors import UserError
from host_tools.journal.events import level_of
from host_tools.odds import ParSheet, par_sheets
from host_tools.rules import Config

Chances = tuple[tuple[float, int], ...]  # each level's chance, and the stakes that it returns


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
    odds: Odds | None  # with no cap; None if the host has no rules for it
    depends_on_play: bool = False  # how the hands are set moves its edge, so it has no one edge
    chances: Chances = ()
    max_win: int | None = None

    def odds_for(self, stakes: list[int]) -> list[tuple[int, Odds | None]]:
        """Sums of the stakes, each with its odds. A cap makes them worse for a large stake."""
        if self.max_win is None:
            return [(sum(stakes), self.odds)]
        return [(stake, _odds(self.chances, 1 + self.max_win / stake)) for stake in stakes if stake]


def prices_of(config: Config) -> list[Price]:
    """In the order of the configuration's wagers."""
    names = [wager["name"] for wager in config["wagers"]]
    try:
        sheets = par_sheets(config)
    except (UserError, KeyError, TypeError, AttributeError):
        # The money still counts, and the report says that it has nothing to hold it against.
        return [Price(name, "unknown", "", None) for name in names]
    return [
        Price(name, "even", "1 to 1", None, depends_on_play=True)
        if name == "asia-poker"
        else price_of(name, sheets[name], terms.get("max_win"))
        for name, terms in zip(names, config["wagers"], strict=True)
    ]


def price_of(wager: str, sheet: ParSheet, max_win: int | None = None) -> Price:
    by_level = sorted(sheet.paytable.pays.items())
    pays = ", ".join(f"{level_of(wager, level)}: {pay}" for level, pay in by_level)
    # A house may change its own pays, and each version needs a line of its own.
    name = sheet.paytable.name or f"own-{hashlib.sha256(pays.encode()).hexdigest()[:6]}"
    name += " crapless" if sheet.crapless_odds else ""
    chances = tuple(
        (float(each.chance), sheet.paytable.stakes_returned(each.level)) for each in sheet.levels
    )
    return Price(wager, name, pays, _odds(chances, math.inf), chances=chances, max_win=max_win)


@lru_cache(maxsize=1024)
def _odds(chances: Chances, most_stakes: float) -> Odds:
    capped = [(chance, min(stakes, most_stakes)) for chance, stakes in chances]
    mean = math.fsum(chance * stakes for chance, stakes in capped)
    variance, third_moment = (
        math.fsum(chance * (stakes - mean) ** power for chance, stakes in capped)
        for power in (2, 3)
    )
    return Odds(1 - mean, math.sqrt(variance), math.cbrt(max(third_moment, 0)))
