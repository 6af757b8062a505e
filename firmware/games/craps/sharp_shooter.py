"""Sharp Shooter: count the points that one shooter makes before the seven-out."""

from firmware import const
from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code


class SharpShooter(Rule):
    label = "SS"
    top_level = 10

    def shut_reason(self, puck: Puck) -> "Code | None":
        return None if puck.new_shooter() else "point-is-set"

    def advance(self, marks: int, throw: Throw) -> int:
        return marks + 1 if throw.made_point else marks

    def level(self, marks: int) -> int:
        return marks

    def ends(self, throw: Throw) -> bool:
        return throw.seven_out

    def marker(self, signal: str, marks: int) -> int:
        return (1 << marks) - 1
