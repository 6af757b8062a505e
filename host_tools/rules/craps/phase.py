"""Where the hand stands between two throws, and so which wagers may be placed."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple, assert_never

from host_tools.rules.craps.throw import Throw


class Window(StrEnum):
    """When a wager may be placed. The values are those of a wager's `opens` setting."""

    COME_OUT = "come-out"
    AFTER_SEVEN = "after-seven"
    NEW_SHOOTER = "new-shooter"
    ANY_ROLL = "any-roll"


WINDOW_IN_WORDS = {
    Window.COME_OUT: "on a come-out",
    Window.AFTER_SEVEN: "right after a 7",
    Window.NEW_SHOOTER: "before a shooter's first point is set",
    Window.ANY_ROLL: "at any time between rolls",
}


class Phase(NamedTuple):
    """The defaults are a table before its first roll, which is as good as after a seven-out."""

    point: int | None = None
    follows_seven: bool = True
    shooter_has_set_point: bool = False

    @cache  # noqa: B019 - there are few phases
    def after(self, throw: Throw) -> "Phase":
        has_set_point = self.shooter_has_set_point or throw.point_after is not None
        return Phase(
            point=throw.point_after,
            follows_seven=throw.total == 7,
            shooter_has_set_point=has_set_point and not throw.is_seven_out,
        )

    @cache  # noqa: B019
    def is_in(self, window: Window) -> bool:
        match window:
            case Window.COME_OUT:
                return self.point is None
            case Window.AFTER_SEVEN:
                return self.follows_seven
            case Window.NEW_SHOOTER:
                return not self.shooter_has_set_point
            case Window.ANY_ROLL:
                return True
            case _:
                assert_never(window)
