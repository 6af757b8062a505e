"""A described wager's exact chances, from the chain of its states."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from host_tools.odds.chain import Chain, PastTheBound
from host_tools.odds.states import States
from host_tools.odds.steps import COME_OUT, starts_of
from host_tools.rules.craps.description import Description


class Solution(NamedTuple):
    chances: dict[int, Fraction]  # of each level, for a wager placed on a come-out
    rolls: Fraction  # until that wager settles, on average
    edges_by_point: dict[int, Fraction]  # if it may be placed with a point set, and that matters
    levels: frozenset[int]  # at which it can settle, whenever it was placed


@lru_cache(maxsize=256)  # a refusal takes seconds too, so it is returned and remembered
def solve(
    wager: Description, game: str, awards: tuple[tuple[int, int], ...]
) -> Solution | PastTheBound:
    """`awards` has each level that has one, with the stakes that it returns."""
    returns = dict(awards)
    states = States(wager, game, returns)
    starts = {point: states.state_of(0, point) for point in starts_of(wager, game)}
    try:
        chain = Chain(starts.values(), states.moves, states.order)
        chances, rolls = chain.outcome(starts.pop(COME_OUT))
        means = chain.mean_worths(lambda final: returns.get(final[1], 0)) if starts else {}
    except PastTheBound as refusal:
        return PastTheBound(*refusal.args)  # without the traceback, which holds every state
    return Solution(
        {level: chance for (_, level), chance in sorted(chances.items())},
        rolls,
        {point: 1 - means[start] for point, start in starts.items()},
        frozenset(level for _, level in chain.finals),
    )
