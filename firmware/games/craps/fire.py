"""Fire Bet: count the different points that one shooter makes before the seven-out."""

from firmware import const
from firmware.games.blocks import count_bits
from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code


class Fire(Rule):
    """Its marks have bit N for the point N."""

    label = "FIRE"
    top_level = 6

    def shut_reason(self, puck: Puck) -> "Code | None":
        return None if puck.new_shooter() else "point-is-set"

    def advance(self, marks: int, throw: Throw) -> int:
        return marks | 1 << throw.total if throw.made_point else marks

    def level(self, marks: int) -> int:
        return count_bits(marks)

    def ends(self, throw: Throw) -> bool:
        return throw.seven_out
