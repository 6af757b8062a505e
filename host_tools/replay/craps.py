"""Craps in a replay: the point, each wager's progress, and the seven-out that ends a hand."""

from collections import deque
from typing import Any

from firmware import commands
from host_tools.journal.events import place_of
from host_tools.replay.disagreement import difference
from host_tools.replay.model import Step
from host_tools.rules import Config, CrapsTable, Outcome, Refusal
from host_tools.rules.craps.table import VOID_DEPTH


class CrapsFollower:
    """After a gap the point is unknown until a 7, and the wagers until the seven-out after it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._table: CrapsTable | None = CrapsTable(config)
        self._knows_wagers = True
        self._resumed = False
        self._rolls: deque[Step] = deque(maxlen=VOID_DEPTH)

    def first_voidable(self) -> int | None:
        return self._rolls[0].entry.number if self._rolls else None

    def lose_track(self) -> None:
        self._table = None
        self._knows_wagers = False
        self._resumed = True
        self._rolls.clear()

    def follow(self, step: Step) -> None:
        if step.kind == commands.ROLL:
            step.facts["dice"] = step.entry.record.fields
            self._rolls.append(step)
        elif step.kind == commands.VOID and self._rolls:
            roll = self._rolls.pop()
            roll.voided_by, roll.ends_hand = step.entry.number, False
            step.takes_back = roll.entry.number

        if self._table:
            self._apply(self._table, step)
        elif sum(step.facts.get("dice", ())) == 7:
            self._table = CrapsTable(self._config)

    def _apply(self, table: CrapsTable, step: Step) -> None:
        point = table.point
        try:
            expected = self._carry_out(table, step)
        except Refusal as refusal:
            # A void may fairly reach back to before the rules picked the game up again.
            if not (self._resumed and step.kind == commands.VOID):
                step.disagreement = f"the host's rules refuse this: {refusal}"
            self.lose_track()
            return
        if step.kind not in (commands.ROLL, commands.VOID):
            return

        step.facts |= {"point_before": point, "point": table.point}
        step.ends_hand = point is not None and sum(step.facts.get("dice", ())) == 7
        if self._knows_wagers:
            step.disagreement = difference(expected, step)
            step.standing = [
                {"spot": spot, "wager": name, "stake": wager.stake, "level": wager.level}
                for (spot, name), wager in sorted(table.wagers.items())
            ]
        elif step.ends_hand:
            self._table, self._knows_wagers = CrapsTable(self._config), True

    def _carry_out(self, table: CrapsTable, step: Step) -> list[Outcome]:
        fields = step.entry.record.fields
        match step.kind:
            case commands.BET if self._knows_wagers:
                return table.bet(*place_of(fields[0], self._config), fields[1])
            case commands.CLOSE | commands.NO_ROLL:
                return table.close()
            case commands.ROLL:
                return table.roll(*fields)
            case commands.VOID:
                return table.void()
        return []


def roll_in_words(roll: dict[str, Any]) -> str:
    first, second = roll["dice"]
    return f"roll {first}-{second} ({first + second}), {_meaning(roll, first + second)}"


def point_in_words(step: dict[str, Any]) -> str:
    if "point" not in step:
        return "point unknown"
    return f"point {step['point']}" if step["point"] else "come-out"


def _meaning(roll: dict[str, Any], total: int) -> str:
    if "point" not in roll or roll["point"] == roll["point_before"]:
        return point_in_words(roll)
    if roll["point"]:
        return "sets the point"
    return "seven-out" if total == 7 else "makes the point"
