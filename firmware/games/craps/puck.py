"""The point and the shooter's hand, and what the latest throw meant to them."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code

CELLS = 6
_POINT = const(0)
_HAND_BEGUN = const(1)  # this shooter has set a point
_MID_SERIES = const(2)  # the latest roll was not a 7
_FIRST_DIE = const(3)
_SECOND_DIE = const(4)
_CLOSED = const(5)

_CRAPS_POINTS = (4, 5, 6, 8, 9, 10)
_CRAPLESS_POINTS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)


# What a roll can be, as one number: its total, its pair, and any point or this point being made.
PAIR = 6  # plus six times the smaller face, and the larger
POINT = 49  # alone, and plus the point
EVENTS = POINT + 13


class Throw:
    """One roll, as a wager sees it."""

    def __init__(self) -> None:
        self.events = [0, 0, 0, 0]  # 0 is none
        self.seven = False
        self.seven_out = False


class Puck:
    def __init__(self, memory: memoryview, crapless: bool) -> None:
        self._memory = memory
        self.points = _CRAPLESS_POINTS if crapless else _CRAPS_POINTS
        self._throw = Throw()

    def point(self) -> int:
        """The point, or 0 on a come-out."""
        return self._memory[_POINT]

    def shuts(self, opens: str) -> "Code | None":
        """Why a wager that opens so takes no stake now, or None."""
        memory = self._memory
        if memory[_CLOSED]:
            return "closed-until-roll"
        if opens == "after-seven":
            return "after-seven-only" if memory[_MID_SERIES] else None
        if opens == "new-shooter":
            return "point-is-set" if memory[_HAND_BEGUN] else None
        return "come-out-only" if opens == "come-out" and memory[_POINT] else None

    def first_die(self) -> int:
        return self._memory[_FIRST_DIE]

    def second_die(self) -> int:
        return self._memory[_SECOND_DIE]

    def closed(self) -> bool:
        return bool(self._memory[_CLOSED])

    def close(self) -> None:
        self._memory[_CLOSED] = 1

    def set_point(self, point: int) -> None:
        """Taking the puck off does not end the shooter's hand: only a seven-out does."""
        memory = self._memory
        memory[_POINT] = point
        if point:
            memory[_HAND_BEGUN] = memory[_MID_SERIES] = 1

    def roll(self, first: int, second: int) -> Throw:
        """Move the puck and reopen betting. The throw is valid until the next roll."""
        memory = self._memory
        throw = self._throw
        point = memory[_POINT]
        total = first + second
        events = throw.events
        events[0] = total
        events[1] = PAIR + (6 * first + second if first < second else 6 * second + first)
        events[2] = events[3] = 0
        throw.seven = total == 7
        throw.seven_out = total == 7 and point != 0
        if throw.seven_out:
            memory[_POINT] = memory[_HAND_BEGUN] = 0
        elif total == point:
            events[2] = POINT
            events[3] = POINT + point
            memory[_POINT] = 0
        elif not point and total in self.points:
            memory[_POINT] = total
            memory[_HAND_BEGUN] = 1
        memory[_MID_SERIES] = int(total != 7)
        memory[_FIRST_DIE] = first
        memory[_SECOND_DIE] = second
        memory[_CLOSED] = 0
        return throw
