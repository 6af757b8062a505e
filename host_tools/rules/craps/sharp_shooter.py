"""Sharp Shooter: make as many points as possible before the seven-out."""

from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import Throw
from host_tools.rules.craps.wager_rule import WagerRule


class SharpShooter(WagerRule[int]):
    """Progress is the count of points made, repeats included."""

    name = "sharp-shooter"
    title = "Sharp Shooter"
    counts = "points"
    top_level = 10
    windows = (Window.NEW_SHOOTER,)
    depends_on_point = True
    start = 0

    def advance(self, progress: int, throw: Throw) -> int:
        return progress + 1 if throw.makes_point else progress

    def level(self, progress: int) -> int:
        return progress

    def is_ended_by(self, throw: Throw) -> bool:
        return throw.is_seven_out
