"""The shape of a wager in release 0.1.0, for programs that use it. A table runs descriptions."""

from firmware import const
from firmware.games.craps.puck import Puck, Throw

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.refusals import Code


class Rule:
    """A wager's progress is its *marks*: a number that starts at 0, and that no throw lowers.

    A throw that adds nothing to marks of 0 must add nothing to any marks.
    The wager settles on its level when a throw ends it, or at once on reaching `top_level`.
    """

    label: str
    top_level: int

    def __init__(self, settings: "dict[str, Any]") -> None:
        """`settings` is the wager's entry in the configuration, for rules that have options."""

    def shut_reason(self, puck: Puck) -> "Code | None":
        """Why no new stake is taken now, or None."""
        raise NotImplementedError

    def advance(self, marks: int, throw: Throw) -> int:
        raise NotImplementedError

    def level(self, marks: int) -> int:
        raise NotImplementedError

    def ends(self, throw: Throw) -> bool:
        raise NotImplementedError

    def marker(self, signal: str, marks: int) -> int:
        """The lit lamps of one of this wager's shared markers."""
        return marks
