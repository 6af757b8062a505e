"""Fire Bet: count the different points that one shooter makes before the seven-out."""

from firmware.games.blocks import count_bits
from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule


class Fire(Rule):
    """Its marks have bit N for the point N."""

    label = "FIRE"
    top_level = 6

    def shut_reason(self, puck: Puck) -> str | None:
        return None if puck.new_shooter() else "fire closed with this shooter's first point"

    def advance(self, marks: int, throw: Throw) -> int:
        return marks | 1 << throw.total if throw.made_point else marks

    def level(self, marks: int) -> int:
        return count_bits(marks)

    def ends(self, throw: Throw) -> bool:
        return throw.seven_out
