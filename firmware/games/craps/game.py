"""A craps table: the puck, and the bonus wagers that ride on it."""

from firmware import const
from firmware.commands import BET, CLOSE, NO_ROLL, ROLL, SPOT_BITS, SPOT_MASK, VOID, Command
from firmware.games.blocks import cells
from firmware.games.craps import puck
from firmware.games.craps.progress import Progress
from firmware.games.craps.puck import Puck
from firmware.games.game import VOID_DEPTH, Game
from firmware.games.history import History
from firmware.games.terms import Terms
from firmware.games.wager import FRESH, Wager, cells_needed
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
        self.wagers = []
        self._progress: list[Progress] = []
        for index, description in enumerate(described):
            terms = Terms(config["wagers"][index], len(description.needs))
            memory = self._state[puck.CELLS + sum(sizes[:index]) :][: sizes[index]]
            self.wagers.append(Wager(terms, description.label, index, memory, self.spots))
            self._progress.append(Progress(self.wagers[-1], description))
        self._decided = [0] * len(self.wagers)
        self.history = History(self._state, VOID_DEPTH)
        self._present = cells(len(self._state))
        self.regions = {"craps": self._state, "history": self.history.memory}

    def forbids(self, command: Command) -> "Code | None":
        kind = command.kind
        if kind == BET:
            return self.forbids_bet(command.slot, command.stake)
        if kind == ROLL:
            return None if 1 <= command.first <= 6 and 1 <= command.second <= 6 else "no-such-face"
        if kind == VOID:
            return "no-roll-to-void" if self.history.is_empty() else None
        return None if kind in _CLOSING else "not-craps"

    def apply(self, command: Command, outcomes: Outcomes) -> None:
        kind = command.kind
        if kind == BET:
            slot = command.slot
            self.wagers[slot >> SPOT_BITS].place(slot & SPOT_MASK, command.stake, command.source)
        elif kind == VOID:
            self._void(outcomes)
        else:
            self._close()
            if kind == ROLL:
                self.history.push()
                self._roll(command.first, command.second, outcomes, SETTLEMENT)

    def betting_closed(self) -> bool:
        return self.puck.closed()

    def shut_by(self, index: int) -> "Code | None":
        return self.puck.shuts(self._progress[index].opens)

    def ends_game(self, command: Command, outcomes: Outcomes) -> bool:
        return outcomes.count > 0

    def moves_toward_settlement(self, command: Command) -> bool:
        return command.kind == ROLL and self.any_live()

    def marker(self, signal: str, index: int) -> int:
        if index < 0:
            return 1 << self.puck.point()
        return self._progress[index].lamps(signal)

    def level_name(self, slot: int, level: int) -> str:
        return self._progress[slot >> SPOT_BITS].level_name(level)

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

    def review(self) -> None:
        for progress in self._progress:
            progress.review()

    def go_on_from(self, earlier: Game) -> None:
        if earlier.name == self.name:
            self._state[: puck.CELLS] = earlier.regions["craps"][: puck.CELLS]

    def _close(self) -> None:
        self.puck.close()
        for wager in self.wagers:
            wager.lock()

    def _roll(self, first: int, second: int, outcomes: Outcomes, type_: int) -> None:
        throw = self.puck.roll(first, second)
        decided = self._decided
        any_decided = 0
        for index in range(len(decided)):
            decided[index] = self._progress[index].count(throw)
            any_decided |= decided[index]
        if not any_decided:
            return
        for index in range(len(decided)):
            losers = decided[index] & ~self._progress[index].winning
            _settle(self.wagers[index], losers, outcomes, type_)
        for index in range(len(decided)):
            if decided[index]:
                progress = self._progress[index]
                _settle(progress.wager, decided[index] & progress.winning, outcomes, type_)
                progress.wager.drop(decided[index])
                progress.review()

    def _void(self, outcomes: Outcomes) -> None:
        """Rolling the same dice from the earlier state finds exactly what must be reversed."""
        first = self.puck.first_die()
        second = self.puck.second_die()
        earlier = self.history.pop()
        self._present[:] = self._state
        self._state[:] = earlier
        self.review()
        self._roll(first, second, outcomes, REVERSAL)
        self._state[:] = self._present
        for wager in self.wagers:
            for spot in range(self.spots):
                if wager.sets[FRESH] >> spot & 1:
                    wager.report(outcomes, REFUND, spot, 0, wager.stakes[spot])
        self._state[:] = earlier
        self.review()


def _settle(wager: Wager, spots: int, outcomes: Outcomes, type_: int) -> None:
    terms = wager.terms
    stakes = wager.stakes
    spot = 0
    while spots:
        if spots & 1:
            level = wager.levels[spot]
            returned = terms.returns[level] and terms.returned(stakes[spot], level)
            wager.report(outcomes, type_, spot, level, returned)
            stakes[spot] = 0
        spots >>= 1
        spot += 1
