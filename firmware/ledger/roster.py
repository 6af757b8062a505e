"""Who may work the table.

A PIN is kept as a keyed digest, and only in checkpoints, which never leave the table. The digest is
staged and saved before its `staff` record is written, so replaying that record finds it.
"""

from firmware import commands, const
from firmware.commands import Command
from firmware.games.blocks import cells

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code

MOST_STAFF = 100

# Each person's cells. The first place is that of all the numbers that are not on the roster.
_NUMBER = const(0)
_ROLE = const(1)
_DIGEST = const(2)
_MISSES = const(3)  # wrong PINs since the last right one
_CELLS = const(4)
_MOST_MISSES = const(99)


class Roster:
    def __init__(self) -> None:
        self.memory = cells((1 + MOST_STAFF) * _CELLS)

    def role(self, number: int) -> int:
        return self.memory[self._place(number) + _ROLE]

    def misses(self, number: int) -> int:
        return self.memory[self._place(number) + _MISSES]

    def knows(self, number: int, digest: int) -> bool:
        place = self._place(number)
        return place > 0 and self.memory[place + _DIGEST] == digest

    def stage(self, digest: int) -> None:
        self.memory[_DIGEST] = digest

    def forbids(self, command: Command) -> "Code | None":
        kind = command.kind
        role = self.role(command.staff)
        if kind == commands.STAFF and command.role:
            return None if role or self._find(0) else "roster-full"
        if kind != commands.WRONG_PIN and not role:
            return "not-on-roster"
        is_unfit = kind == commands.APPROVE and role != commands.SUPERVISOR
        return "not-a-supervisor" if is_unfit else None

    def apply(self, command: Command) -> None:
        memory = self.memory
        place = self._place(command.staff)
        if command.kind == commands.WRONG_PIN:
            memory[place + _MISSES] = min(memory[place + _MISSES] + 1, _MOST_MISSES)
            return
        if command.kind == commands.STAFF:
            place = place or self._find(0)
            memory[place + _NUMBER] = command.staff if command.role else 0
            memory[place + _ROLE] = command.role
            memory[place + _DIGEST] = memory[_DIGEST] if command.role else 0
        memory[place + _MISSES] = 0

    def _place(self, number: int) -> int:
        return self._find(number) if number else 0

    def _find(self, number: int) -> int:
        for place in range(_CELLS, len(self.memory), _CELLS):
            if self.memory[place + _NUMBER] == number:
                return place
        return 0
