"""What the par sheets say to expect of one cent staked on each of a table's wagers."""

import hashlib
import math
from dataclasses import dataclass
from functools import lru_cache

from host_tools.errors import UserError
from host_tools.journal.events import level_in
from host_tools.odds import ParSheet, par_sheets
from host_tools.rules import Config
from host_tools.rules.craps.offer import offers_of

Chances = tuple[tuple[float, int], ...]  # each level's chance, and the stakes that it returns

_BY_PLAY = "Asia Poker's main wager has no expected hold, as that depends on how the hands are set"
_BY_POINT = "{} has no expected hold, as its edge depends on the point at which it is placed"
_PAST_THE_BOUND = "{} has no expected hold, as it is too large for an exact figure of its edge"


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
    why_no_edge: str = ""  # if it has no one exact edge
    chances: Chances = ()
    max_win: int | None = None

    def odds_for(self, stakes: list[int]) -> list[tuple[int, Odds | None]]:
        """Sums of the stakes, each with its odds. A cap makes them worse for a large stake."""
        if self.max_win is None:
            return [(sum(stakes), self.odds)]
        return [(stake, _odds(self.chances, 1 + self.max_win / stake)) for stake in stakes if stake]


def prices_of(config: Config) -> list[Price]:
    """In the order of the configuration's wagers."""
    try:
        sheets = par_sheets(config)
    except (UserError, KeyError, TypeError, AttributeError):
        # The money still counts, and the report says that it has nothing to hold it against.
        return [Price(terms["name"], "unknown", "", None) for terms in config["wagers"]]
    return [_price(config, terms, sheets.get(terms["name"])) for terms in config["wagers"]]


def _price(config: Config, terms: Config, sheet: ParSheet | None) -> Price:
    wager = terms["name"]
    if wager == "asia-poker":
        return Price(wager, "even", "1 to 1", None, _BY_PLAY)
    paytable = sheet.paytable if sheet else offers_of(config)[wager].paytable
    by_level = sorted(paytable.pays.items())
    pays = ", ".join(f"{level_in(config, wager, level)}: {pay}" for level, pay in by_level)
    # A house may change its own pays or markers, and each version needs a line of its own.
    rules = [terms[key] for key in ("markers", "opens", "ends")] if "markers" in terms else []
    digest = hashlib.sha256(" ".join([pays, *rules]).encode()).hexdigest()
    name = paytable.name or f"own-{digest[:6]}"
    if sheet is None:
        return Price(wager, name, pays, None, _PAST_THE_BOUND.format(wager))
    name += " crapless" if sheet.crapless_odds else ""
    if len(set(sheet.edges.values())) > 1:
        return Price(wager, name, pays, None, _BY_POINT.format(wager))
    chances = tuple(
        (float(each.chance), sheet.paytable.stakes_returned(each.level)) for each in sheet.levels
    )
    return Price(wager, name, pays, _odds(chances, math.inf), "", chances, terms.get("max_win"))


@lru_cache(maxsize=1024)
def _odds(chances: Chances, most_stakes: float) -> Odds:
    capped = [(chance, min(stakes, most_stakes)) for chance, stakes in chances]
    mean = math.fsum(chance * stakes for chance, stakes in capped)
    variance, third_moment = (
        math.fsum(chance * (stakes - mean) ** power for chance, stakes in capped)
        for power in (2, 3)
    )
    return Odds(1 - mean, math.sqrt(variance), math.cbrt(max(third_moment, 0)))
