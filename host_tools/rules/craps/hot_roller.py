"""Hot Roller: roll a number in every way that it can be made, before any 7."""

from functools import cache

from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import Pair, Throw
from host_tools.rules.craps.wager_rule import WagerRule

PAIRS_OF_NUMBER = {
    4: {(1, 3), (2, 2)},
    5: {(1, 4), (2, 3)},
    6: {(1, 5), (2, 4), (3, 3)},
    8: {(2, 6), (3, 5), (4, 4)},
    9: {(3, 6), (4, 5)},
    10: {(4, 6), (5, 5)},
}


@cache  # at most 2^14 entries
def _count_complete_numbers(rolled: frozenset[Pair]) -> int:
    return sum(pairs <= rolled for pairs in PAIRS_OF_NUMBER.values())


class HotRoller(WagerRule[frozenset[Pair]]):
    """Progress is the set of pairs rolled since the wager was placed."""

    name = "hot-roller"
    title = "Hot Roller"
    counts = "numbers"
    top_level = 6
    windows = (Window.COME_OUT, Window.AFTER_SEVEN)
    depends_on_point = False
    start = frozenset()

    def advance(self, progress: frozenset[Pair], throw: Throw) -> frozenset[Pair]:
        if throw.total in PAIRS_OF_NUMBER and throw.pair not in progress:
            return progress | {throw.pair}
        return progress

    def level(self, progress: frozenset[Pair]) -> int:
        return _count_complete_numbers(progress)

    def is_ended_by(self, throw: Throw) -> bool:
        return throw.total == 7
