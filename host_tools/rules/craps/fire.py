"""Fire Bet: make as many different points as possible before the seven-out."""

from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import Throw
from host_tools.rules.craps.wager_rule import WagerRule


class Fire(WagerRule[frozenset[int]]):
    """Progress is the set of points made, so a repeat adds nothing."""

    name = "fire"
    title = "Fire Bet"
    counts = "different points"
    top_level = 6
    games = ("craps",)
    windows = (Window.NEW_SHOOTER,)
    depends_on_point = True
    start = frozenset()

    def advance(self, progress: frozenset[int], throw: Throw) -> frozenset[int]:
        return progress | {throw.total} if throw.makes_point else progress

    def level(self, progress: frozenset[int]) -> int:
        return len(progress)

    def is_ended_by(self, throw: Throw) -> bool:
        return throw.is_seven_out
