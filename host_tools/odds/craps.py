"""The odds of the craps wagers, found by driving the rules that settle them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from host_tools.odds.chain import final_chances
from host_tools.odds.par_sheet import Level, ParSheet, cap_of
from host_tools.rules.config import Config
from host_tools.rules.craps.offer import Offer, offers_of
from host_tools.rules.craps.throw import FACES, Throw, throw_of
from host_tools.rules.craps.wager_rule import WagerRule

# A live wager's progress and the point, or the level at which it settled.
_State = tuple[Hashable, int | None] | int


def par_sheets(config: Config) -> dict[str, ParSheet]:
    """A par sheet for each of a table's wagers, by name."""
    return {name: _par_sheet(offer, config) for name, offer in offers_of(config).items()}


def _par_sheet(offer: Offer, config: Config) -> ParSheet:
    rule = offer.rule
    odds_of_game = config["game"] if rule.depends_on_point else "craps"
    chances = _level_chances(rule, odds_of_game)
    return ParSheet(
        title=rule.title,
        counts=rule.counts,
        paytable=offer.paytable,
        levels=tuple(
            Level(level, chance, offer.paytable.pays.get(level))
            for level, chance in sorted(chances.items())
        ),
        crapless_odds=odds_of_game == "crapless",
        cap=cap_of(config, rule.name, offer.max_win),
    )


@cache
def _level_chances(rule: WagerRule[Any], game: str) -> Mapping[int, Fraction]:
    """The chance that a wager placed on a come-out settles at each level."""

    def moves(state: _State) -> Iterator[tuple[_State, int]]:
        if isinstance(state, int):
            return
        progress, point = state
        for throw, ways in _throws(game, point):
            advanced = rule.advance(progress, throw)
            if rule.settles(advanced, throw):
                yield rule.level(advanced), ways
            else:
                # Following a point that the rule never looks at would only multiply the states.
                yield (advanced, throw.point_after if rule.depends_on_point else None), ways

    start: _State = (rule.start, None)
    chances = final_chances(start, moves)
    return {level: chance for level, chance in chances.items() if isinstance(level, int)}


@cache
def _throws(game: str, point: int | None) -> tuple[tuple[Throw, int], ...]:
    """Each distinct throw, with how many of the 36 falls of two dice give it."""
    return tuple(Counter(throw_of(game, point, a, b) for a, b in product(FACES, FACES)).items())
