"""Whether the table is open, who works it, and under which limits."""

from firmware import commands, const
from firmware.commands import Command
from firmware.games.blocks import cells
from firmware.games.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.ledger.roster import Roster
    from firmware.refusals import Code

STANDARD = "standard"

# The cells of `memory`. People are staff numbers, and 0 is nobody.
OPENING = 0  # the last `open-table` or `close-table`, or 0 before the first
DEALER = 1
SUPERVISOR = 2
_LIMITS = const(3)  # a place in `limit_names`
_CELLS = const(4)


class Shift:
    def __init__(self, config: "dict[str, Any]", game: Game) -> None:
        self.memory = cells(_CELLS)
        self.regions = {"shift": self.memory}
        self._game = game
        self._needs_staff: bool = config.get("staff", {}).get("required", False)
        sets = config.get("limits", [])
        self.limit_names = [STANDARD] + [each["name"] for each in sets]
        self._limits: list[dict[str, list[int]]] = [{}] + [each["wagers"] for each in sets]
        # Each is tried now, as one that could pay wrong raises. The standard comes last.
        for index in range(len(sets), -1, -1):
            self._use_limits(index)
        self.roster: Roster | None = None
        if "staff" in config:
            from firmware.ledger import roster

            self.roster = roster.Roster()
            self.regions["roster"] = self.roster.memory

    def limits_name(self) -> str:
        return self.limit_names[self.memory[_LIMITS]]

    def summary(self) -> "dict[str, Any]":
        """As a statement and a view give it."""
        opening = self.memory[OPENING]
        return {
            "open": opening == commands.OPEN_TABLE if opening else None,
            "dealer": self.memory[DEALER] or None,
            "supervisor": self.memory[SUPERVISOR] or None,
            "limits": self.limits_name(),
            "barred": self.bars_play(),
        }

    def resume(self) -> None:
        """Call this once `memory` has been loaded."""
        self._use_limits(self.memory[_LIMITS])

    def go_on_from(self, earlier: "Shift") -> None:
        """A new configuration keeps the people, and the limits if it still has their name."""
        self.memory[OPENING] = earlier.memory[OPENING]
        if self.roster and earlier.roster:
            self.memory[:] = earlier.memory
            self.roster.memory[:] = earlier.roster.memory
        name = earlier.limits_name()
        self._use_limits(self.limit_names.index(name) if name in self.limit_names else 0)

    def bars_play(self) -> "Code | None":
        if self._is_closed():
            return "table-closed"
        return "no-dealer" if self._needs_staff and not self.memory[DEALER] else None

    def lacks_approval(self) -> bool:
        return self._needs_staff and not self.memory[SUPERVISOR]

    def forbids(self, command: Command) -> "Code | None":
        kind = command.kind
        if kind == commands.OPEN_TABLE:
            return "table-open" if self.memory[OPENING] == kind else None
        if kind == commands.CLOSE_TABLE:
            return "table-closed" if self._is_closed() else None
        if kind == commands.LIMITS:
            return None
        if not self.roster:
            return "no-staff"
        if kind == commands.SIGN_OUT:
            return None
        if kind == commands.APPROVE and command.staff == self.memory[DEALER]:
            return "dealer-approves"
        return self.roster.forbids(command)

    def apply(self, command: Command) -> None:
        kind = command.kind
        memory = self.memory
        if kind in (commands.OPEN_TABLE, commands.CLOSE_TABLE):
            memory[OPENING] = kind
            if kind == commands.CLOSE_TABLE:
                self._game.history.forget()  # no void reaches into a shift that is accounted for
        elif kind == commands.LIMITS:
            self._use_limits(command.limits)
        elif kind == commands.SIGN_OUT:
            memory[DEALER] = 0
        elif self.roster:
            self.roster.apply(command)
            if kind == commands.SIGN_IN or kind == commands.APPROVE:
                memory[DEALER if kind == commands.SIGN_IN else SUPERVISOR] = command.staff
            if not self.roster.role(memory[DEALER]):
                memory[DEALER] = 0
            may_approve = self.roster.role(memory[SUPERVISOR]) == commands.SUPERVISOR
            if not may_approve or memory[SUPERVISOR] == memory[DEALER]:
                memory[SUPERVISOR] = 0

    def _is_closed(self) -> bool:
        opening = self.memory[OPENING]
        return opening == commands.CLOSE_TABLE or (self._needs_staff and not opening)

    def _use_limits(self, index: int) -> None:
        self.memory[_LIMITS] = index
        for wager in self._game.wagers:
            wager.terms.limit(*self._limits[index].get(wager.name, wager.terms.standard))
