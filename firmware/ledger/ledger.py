"""The table's whole durable state, as a pure function of the commands that it has accepted."""

from firmware import commands, const
from firmware.commands import SPOT_BITS, Command
from firmware.games.catalogue import new_game
from firmware.ledger.credits import Credits
from firmware.ledger.meters import Meters
from firmware.ledger.payouts import Payouts
from firmware.ledger.recall import Recall
from firmware.ledger.throw import Throw
from firmware.outcomes import CREDIT, HELD, SETTLEMENT, Outcomes
from firmware.words import WIDE_BASE, words

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# The words of `status`
KEY_ON = 0
DOOR_OPEN = 1
FAULTS = 2  # one bit for each code
CRASHES = 3  # restarts that no power cut caused, since the table last ran steadily
CRASH_NOTED = 4  # since the last boot
_STATUS_WORDS = const(8)

CASHIER = (commands.BUY_IN, commands.CASH_OUT)
WIN_NEEDS_KEY = "that win needs the supervisor's key"


class Ledger:
    def __init__(self, config: "dict[str, Any]", meter_names: list[str], program: str) -> None:
        self.config = config
        self.program = program
        self.game = new_game(config)
        wagers = len(self.game.wagers)
        self.payouts = Payouts(
            wagers, self.game.spots, config["supervisor"], self.game.losers_first
        )
        self.meters = Meters(meter_names, config["wagers"])
        self.credits = Credits(self.game)
        self.recall = Recall()
        self.throw = Throw()
        self.status = words(_STATUS_WORDS)
        self.outcomes = Outcomes(self.game.outcomes_a_slot * wagers * self.game.spots)
        self.regions = {
            "payouts": self.payouts.memory,
            "credits": self.credits.memory,
            "meters": self.meters.memory,
            "recall": self.recall.memory,
            "status": self.status,
            "throw": self.throw.memory,
        }
        self.regions.update(self.game.regions)

    def reconfigured(self, config: "dict[str, Any]") -> "Ledger":
        """The ledger under a new configuration: a new game, with the meters and status kept."""
        ledger = Ledger(config, self.meters.names, self.program)
        ledger.meters.memory[: len(self.meters.memory)] = self.meters.memory
        ledger.status[:] = self.status
        # Records name wagers by their places, so recall reads true only while those stay.
        if [w.name for w in ledger.game.wagers] == [w.name for w in self.game.wagers]:
            ledger.recall.memory[:] = self.recall.memory
        return ledger

    def is_clear(self) -> bool:
        """Whether no money is at stake or owed, so that the configuration may change."""
        return not (self.game.any_live() or any(self.payouts.due) or any(self.credits.balances()))

    def refusal(self, command: Command) -> str | None:
        """Why the command cannot be accepted now, or None. Changes nothing."""
        kind = command.kind
        if kind >= commands.FIRST_NOTE:
            return None
        if kind == commands.CLEAR:
            return None if any(self.payouts.lost) else "there are no losing wagers to clear"
        if kind == commands.PAID:
            return self._paid_refusal(command.fields[0])
        key_on = self.status[KEY_ON]
        if kind in CASHIER:
            return self.credits.cashier_refusal(command, key_on)
        return (
            (not key_on and self.game.needs_key(command))
            or self.throw.forbids(command, key_on)
            or self.game.refusal(command)
            or (self.credits.bet_refusal(command) if kind == commands.BET else None)
        )

    def apply(self, command: Command, number: int, position: int) -> Outcomes:
        """Carry out a command that was not refused, and that becomes this record of the journal."""
        outcomes = self.outcomes
        outcomes.count = 0
        self.throw.follow(command)
        kind = command.kind
        if kind >= commands.FIRST_NOTE:
            self._note(command)
        elif kind == commands.CLEAR:
            self.payouts.clear_losers()
        elif kind == commands.PAID:
            _write_amount(command, self.payouts.balance(command.fields[0]))
            self.payouts.hand_over(command.fields[0])
        elif kind == commands.BUY_IN:
            self.credits.add(command.fields[0] - 1, command.fields[1])
        elif kind == commands.CASH_OUT:
            _write_amount(command, self.credits.cash_out(command.fields[0] - 1))
        else:
            self._play(command, number, position)
        return outcomes

    def _play(self, command: Command, number: int, position: int) -> None:
        outcomes = self.outcomes
        if command.source == commands.TERMINAL:
            self.credits.stake(command)
        self.game.apply(command, outcomes)
        for row in range(outcomes.count):
            if outcomes.returned[row] and outcomes.type[row] == SETTLEMENT:
                stake = outcomes.stake[row]
                outcomes.flags[row] |= self.payouts.win_flags(stake, outcomes.returned[row] - stake)
            (self.credits if outcomes.flags[row] & CREDIT else self.payouts).post(outcomes, row)
            self.meters.post(outcomes, row)
        ended = self.game.ends_game(command, outcomes)
        if ended or self.game.any_live():
            self.recall.begin(number, position)
        if ended:
            self.recall.end(number, position)

    def _paid_refusal(self, slot: int) -> str | None:
        if slot >> SPOT_BITS >= len(self.game.wagers) or not self.payouts.waits(slot):
            return "nothing is due there"
        if self.payouts.losers_come_next():
            return "clear the losing wagers first"
        if self.payouts.flags(slot) & HELD and not self.status[KEY_ON]:
            return WIN_NEEDS_KEY
        return None

    def _note(self, command: Command) -> None:
        kind = command.kind
        fields = command.fields
        status = self.status
        if kind == commands.KEY:
            status[KEY_ON] = fields[0]
        elif kind == commands.DOOR:
            status[DOOR_OPEN] = fields[0]
        elif kind == commands.FAULT:
            status[FAULTS] = status[FAULTS] & ~(1 << fields[0]) | fields[1] << fields[0]
        elif kind == commands.PROGRAM:
            self.program = command.text.decode()
        elif kind == commands.CRASH:
            status[CRASH_NOTED] = 1
        elif kind == commands.BOOT:
            status[CRASH_NOTED] = 0
            status[CRASHES] += fields[0] != commands.POWER_ON
        elif kind == commands.STEADY:
            status[CRASHES] = 0


def _write_amount(command: Command, cents: int) -> None:
    """Put what changed hands into the command, so that its record proves it."""
    fields = command.fields
    fields[1] = int(cents < 0)
    fields[2] = abs(cents) // WIDE_BASE
    fields[3] = abs(cents) % WIDE_BASE
