"""Sharp Shooter: count the points that one shooter makes before the seven-out."""

from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule


class SharpShooter(Rule):
    label = "SS"
    top_level = 10

    def shut_reason(self, puck: Puck) -> str | None:
        return (
            None if puck.new_shooter() else "sharp-shooter closed with this shooter's first point"
        )

    def advance(self, marks: int, throw: Throw) -> int:
        return marks + 1 if throw.made_point else marks

    def level(self, marks: int) -> int:
        return marks

    def ends(self, throw: Throw) -> bool:
        return throw.seven_out

    def marker(self, signal: str, marks: int) -> int:
        return (1 << marks) - 1
