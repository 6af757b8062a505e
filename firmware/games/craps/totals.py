"""Small, Tall and All: roll every one of a set of totals before a 7."""

from firmware import const
from firmware.games.blocks import count_bits
from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code

# Marks have bit N for the total N.
_TWO_TO_SIX = const(0b11111 << 2)
_EIGHT_TO_TWELVE = const(0b11111 << 8)


class Small(Rule):
    label = "SMALL"
    top_level = 5
    wanted = _TWO_TO_SIX

    def shut_reason(self, puck: Puck) -> "Code | None":
        return None if puck.after_seven() else "after-seven-only"

    def advance(self, marks: int, throw: Throw) -> int:
        return marks | 1 << throw.total & self.wanted

    def level(self, marks: int) -> int:
        return count_bits(marks)

    def ends(self, throw: Throw) -> bool:
        return throw.total == 7


class Tall(Small):
    label = "TALL"
    wanted = _EIGHT_TO_TWELVE


class All(Small):
    label = "ALL"
    top_level = 10
    wanted = _TWO_TO_SIX | _EIGHT_TO_TWELVE


RULES = {"small": Small, "tall": Tall, "all": All}
