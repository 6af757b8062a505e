"""A craps table: the puck, and the bonus wagers that ride on it."""

from firmware import const
from firmware.commands import BET, CLOSE, NO_ROLL, ROLL, SPOT_BITS, SPOT_MASK, VOID, Command
from firmware.games.blocks import cells
from firmware.games.craps import puck
from firmware.games.craps.puck import Puck, Throw
from firmware.games.craps.rule import Rule
from firmware.games.game import VOID_DEPTH, Game
from firmware.games.history import History
from firmware.games.terms import Terms
from firmware.games.wager import FRESH, LEVEL_BITS, LEVEL_MASK, LIVE, Wager, cells_needed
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
        self.name = config["game"]
        self.spots = config["spots"]
        size = cells_needed(self.spots)
        self._state = cells(puck.CELLS + size * len(config["wagers"]))
        self.puck = Puck(self._state[: puck.CELLS], self.name == "crapless")
        self.wagers = []
        self._rules: list[Rule] = []
        for index, settings in enumerate(config["wagers"]):
            rule = _rule_class(settings["name"])(settings)
            start = puck.CELLS + index * size
            memory = self._state[start : start + size]
            self.wagers.append(Wager(Terms(settings, rule.top_level), rule.label, index, memory))
            self._rules.append(rule)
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
        if self.puck.closed():
            return "closed-until-roll"
        return self._rules[index].shut_reason(self.puck)

    def ends_game(self, command: Command, outcomes: Outcomes) -> bool:
        return outcomes.count > 0

    def moves_toward_settlement(self, command: Command) -> bool:
        return command.kind == ROLL and self.any_live()

    def marker(self, signal: str, index: int) -> int:
        if index < 0:
            return 1 << self.puck.point()
        # Marks only grow, so the oldest live wager has the most.
        return self._rules[index].marker(signal, max(self.wagers[index].progress) >> LEVEL_BITS)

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
        decided = self._decided
        wagers = self.wagers
        any_decided = 0
        for index in range(len(wagers)):
            decided[index] = _advance(wagers[index], self._rules[index], throw)
            any_decided |= decided[index]
        if not any_decided:
            return
        for winners in (False, True):
            for index in range(len(wagers)):
                if decided[index]:
                    decided[index] = _settle(
                        wagers[index], decided[index], winners, outcomes, type_
                    )

    def _void(self, outcomes: Outcomes) -> None:
        """Rolling the same dice from the earlier state finds exactly what must be reversed."""
        first = self.puck.first_die()
        second = self.puck.second_die()
        earlier = self.history.pop()
        self._present[:] = self._state
        self._state[:] = earlier
        self._roll(first, second, outcomes, REVERSAL)
        self._state[:] = self._present
        for wager in self.wagers:
            for spot in range(self.spots):
                if wager.sets[FRESH] >> spot & 1:
                    wager.report(outcomes, REFUND, spot, 0, wager.stakes[spot])
        self._state[:] = earlier


def _rule_class(wager: str) -> type[Rule]:
    """Imported here, so that a table loads only the rules that it offers."""
    if wager == "hot-roller":
        from firmware.games.craps.hot_roller import HotRoller

        return HotRoller
    if wager == "sharp-shooter":
        from firmware.games.craps.sharp_shooter import SharpShooter

        return SharpShooter
    if wager == "fire":
        from firmware.games.craps.fire import Fire

        return Fire
    from firmware.games.craps.totals import RULES

    return RULES[wager]


def _advance(wager: Wager, rule: Rule, throw: Throw) -> int:
    """Count a throw for every live spot, and return the set of spots that it decides."""
    live = wager.sets[LIVE]
    wager.sets[FRESH] = 0
    if not live:
        return 0
    decided = live if rule.ends(throw) else 0
    progress = wager.progress
    # Most throws add nothing, and then only a wager at the top would have anything to do.
    if not rule.advance(0, throw) and max(progress) & LEVEL_MASK < rule.top_level:
        return decided
    before = after = -1
    topped = False
    for spot in range(wager.spots):
        if live >> spot & 1:
            # Neighbours mostly share their progress, so the rule is asked once for a run of them.
            if progress[spot] != before:
                before = progress[spot]
                marks = rule.advance(before >> LEVEL_BITS, throw)
                after = marks << LEVEL_BITS | rule.level(marks)
                topped = after & LEVEL_MASK == rule.top_level
            progress[spot] = after
            if topped:
                decided |= 1 << spot
    return decided


def _settle(wager: Wager, spots: int, winners: bool, outcomes: Outcomes, type_: int) -> int:
    """Settle the winners or the losers among a set of spots, and return the rest."""
    returns = wager.terms.returns
    stakes = wager.stakes
    progress = wager.progress
    settled = 0
    for spot in range(wager.spots):
        if spots >> spot & 1:
            level = progress[spot] & LEVEL_MASK
            if (returns[level] > 0) == winners:
                returned = wager.terms.returned(stakes[spot], level) if winners else 0
                wager.report(outcomes, type_, spot, level, returned)
                stakes[spot] = progress[spot] = 0
                settled |= 1 << spot
    wager.drop(settled)
    return spots & ~settled
