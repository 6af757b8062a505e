"""Hot Roller: complete as many numbers as possible, every way, before a 7."""

from firmware import const
from firmware.games.blocks import count_bits
from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.refusals import Code

# One mark for each pair, from bit 0: 1-3 2-2, 1-4 2-3, 1-5 2-4 3-3, 2-6 3-5 4-4, 3-6 4-5, 4-6 5-5.
# A total's pairs stand in the order of their smaller face, so a mark's bit is this plus that face.
_BIT_BEFORE = {4: -1, 5: 1, 6: 3, 8: 5, 9: 7, 10: 8}
_PAIRS_OF_NUMBER = (0b11, 0b11 << 2, 0b111 << 4, 0b111 << 7, 0b11 << 10, 0b11 << 12)


class HotRoller(Rule):
    label = "HR"
    top_level = 6

    def __init__(self, settings: "dict[str, Any]") -> None:
        self._only_after_seven = settings.get("opens") == "after-seven"

    def shut_reason(self, puck: Puck) -> "Code | None":
        if self._only_after_seven and not puck.after_seven():
            return "after-seven-only"
        return "come-out-only" if puck.point() else None

    def advance(self, marks: int, throw: Throw) -> int:
        if throw.total in _BIT_BEFORE:
            return marks | 1 << (_BIT_BEFORE[throw.total] + throw.low)
        return marks

    def level(self, marks: int) -> int:
        return count_bits(_complete_numbers(marks))

    def ends(self, throw: Throw) -> bool:
        return throw.total == 7

    def marker(self, signal: str, marks: int) -> int:
        return _complete_numbers(marks) if signal == "numbers" else marks


def _complete_numbers(marks: int) -> int:
    """One bit for each of 4, 5, 6, 8, 9 and 10 that has been rolled every way."""
    complete = 0
    bit = 1
    for pairs in _PAIRS_OF_NUMBER:
        if marks & pairs == pairs:
            complete |= bit
        bit <<= 1
    return complete
