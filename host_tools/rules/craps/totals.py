"""Small, Tall and All: roll every total of a set before any 7."""

from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import Throw
from host_tools.rules.craps.wager_rule import WagerRule

SMALL = frozenset({2, 3, 4, 5, 6})
TALL = frozenset({8, 9, 10, 11, 12})


class Totals(WagerRule[frozenset[int]]):
    """Progress is the set of wanted totals rolled since the wager was placed."""

    counts = "totals"
    windows = (Window.AFTER_SEVEN,)
    depends_on_point = False
    start = frozenset()

    def __init__(self, name: str, wanted: frozenset[int]) -> None:
        self.name = name
        self.title = name.capitalize()
        self.top_level = len(wanted)
        self._wanted = wanted

    def advance(self, progress: frozenset[int], throw: Throw) -> frozenset[int]:
        return progress | {throw.total} if throw.total in self._wanted else progress

    def level(self, progress: frozenset[int]) -> int:
        return len(progress)

    def is_ended_by(self, throw: Throw) -> bool:
        return throw.total == 7
