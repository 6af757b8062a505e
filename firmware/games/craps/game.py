"""A craps table: the puck, and the bonus wagers that ride on it."""

from firmware import const
from firmware.commands import BET, CLOSE, NO_ROLL, ROLL, SPOT_BITS, SPOT_MASK, VOID, Command
from firmware.games.blocks import cells
from firmware.games.craps import puck
from firmware.games.craps.marked_wager import MarkedWager
from firmware.games.craps.puck import Puck
from firmware.games.game import VOID_DEPTH, Game
from firmware.games.history import History
from firmware.games.terms import Terms
from firmware.games.wager import FRESH, cells_needed
from firmware.outcomes import REFUND, REVERSAL, SETTLEMENT, Outcomes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.refusals import Code

_CLOSING = (CLOSE, NO_ROLL)


class Craps(Game):
    family = "craps"
    dice = 2
    throw_kind = ROLL

    def __init__(self, config: "dict[str, Any]") -> None:
        from firmware.games.craps.description import Description  # unloaded after the boot

        self.name = config["game"]
        self.spots = config["spots"]
        described = [Description(settings) for settings in config["wagers"]]
        sizes = [cells_needed(self.spots, each.places) for each in described]
        self._state = cells(puck.CELLS + sum(sizes))
        self.puck = Puck(self._state[: puck.CELLS], self.name == "crapless")
        self.wagers: list[MarkedWager] = []  # type: ignore[assignment]
        for index, description in enumerate(described):
            terms = Terms(config["wagers"][index], len(description.needs))
            memory = self._state[puck.CELLS + sum(sizes[:index]) :][: sizes[index]]
            self.wagers.append(MarkedWager(terms, description, index, memory, self.spots))
        self._decided = [0] * len(self.wagers)
        self.history = History(self._state, VOID_DEPTH)
        self._present = cells(len(self._state))
        self.regions = {"craps": self._state, "history": self.history.memory}

    # These two read fields by place, as looking up their names would halve the rules' speed.

    def forbids(self, command: Command) -> "Code | None":
        kind = command.kind
        fields = command.fields
        if kind == BET:
            return self.forbids_bet(fields[0], fields[1])
        if kind == ROLL:
            return None if 1 <= fields[0] <= 6 and 1 <= fields[1] <= 6 else "no-such-face"
        if kind == VOID:
            return "no-roll-to-void" if self.history.is_empty() else None
        return None if kind in _CLOSING else "not-craps"

    def apply(self, command: Command, outcomes: Outcomes) -> None:
        kind = command.kind
        fields = command.fields
        if kind == BET:
            slot = fields[0]
            self.wagers[slot >> SPOT_BITS].place(slot & SPOT_MASK, fields[1], command.source)
        elif kind == VOID:
            self._void(outcomes)
        else:
            self._close()
            if kind == ROLL:
                self.history.push()
                self._roll(fields[0], fields[1], outcomes, SETTLEMENT)

    def betting_closed(self) -> bool:
        return self.puck.closed()

    def shut_by(self, index: int) -> "Code | None":
        return self.puck.shuts(self.wagers[index].opens)

    def ends_game(self, command: Command, outcomes: Outcomes) -> bool:
        return outcomes.count > 0

    def moves_toward_settlement(self, command: Command) -> bool:
        return command.kind == ROLL and self.any_live()

    def marker(self, signal: str, index: int) -> int:
        if index < 0:
            return 1 << self.puck.point()
        return self.wagers[index].lamps(signal)

    def level_name(self, slot: int, level: int) -> str:
        return self.wagers[slot >> SPOT_BITS].level_name(level)

    def headline(self) -> str:
        point = f"POINT {self.puck.point()}" if self.puck.point() else "COME-OUT"
        if not self.puck.first_die():
            return point
        return f"{self.puck.first_die()}-{self.puck.second_die()} {point}"

    def describe(self, kind: int, fields: list[int]) -> str:
        return "-".join(map(str, fields))

    def has_point(self, point: int) -> bool:
        return not point or point in self.puck.points

    def set_point(self, point: int) -> None:
        self.puck.set_point(point)

    def go_on_from(self, earlier: Game) -> None:
        if earlier.name == self.name:
            self._state[: puck.CELLS] = earlier.regions["craps"][: puck.CELLS]

    def _close(self) -> None:
        self.puck.close()
        for wager in self.wagers:
            wager.lock()

    def _roll(self, first: int, second: int, outcomes: Outcomes, type_: int) -> None:
        throw = self.puck.roll(first, second)
        wagers, decided = self.wagers, self._decided
        any_decided = 0
        for index in range(len(wagers)):
            decided[index] = wagers[index].count(throw)
            any_decided |= decided[index]
        if not any_decided:
            return
        for winners in (False, True):
            for index in range(len(wagers)):
                if decided[index]:
                    wagers[index].settle(decided[index], winners, outcomes, type_)
                    if winners:
                        wagers[index].drop(decided[index])

    def _void(self, outcomes: Outcomes) -> None:
        """Rolling the same dice from the earlier state finds exactly what must be reversed."""
        first = self.puck.first_die()
        second = self.puck.second_die()
        earlier = self.history.pop()
        self._present[:] = self._state
        self._restore(earlier)
        self._roll(first, second, outcomes, REVERSAL)
        self._state[:] = self._present
        for wager in self.wagers:
            for spot in range(self.spots):
                if wager.sets[FRESH] >> spot & 1:
                    wager.report(outcomes, REFUND, spot, 0, wager.stakes[spot])
        self._restore(earlier)

    def _restore(self, state: memoryview) -> None:
        self._state[:] = state
        for wager in self.wagers:
            wager.is_stale = True
