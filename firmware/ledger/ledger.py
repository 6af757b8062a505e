"""The table's whole durable state, as a pure function of the commands that it has accepted."""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.games.blocks import words
from firmware.games.catalogue import new_game
from firmware.games.wager import CREDITED
from firmware.ledger.credits import Credits
from firmware.ledger.meters import Meters
from firmware.ledger.payouts import EVERY_WAY, Payouts
from firmware.ledger.recall import Recall
from firmware.ledger.throw import Throw
from firmware.money import WIDE_BASE
from firmware.outcomes import (
    COLLECT,
    CREDIT,
    HAND_BACK,
    HELD,
    MOVE,
    PAY,
    PUT_UP,
    SETTLEMENT,
    TAKE,
    Outcomes,
)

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
_HAND_OVERS = (commands.PAID, commands.MOVED)
_MOVES_A_SLOT = const(3)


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
        self.outcomes = Outcomes(
            max(self.game.outcomes_a_slot * wagers * self.game.spots, _MOVES_A_SLOT)
        )
        self.regions = {
            "moves": self.payouts.memory,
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
        return not (
            self.game.any_live() or self.payouts.any_waiting() or any(self.credits.balances())
        )

    def betting_closed(self) -> bool:
        return self.game.betting_closed() or self.throw.is_being_keyed()

    def chips_staked(self, slot: int) -> int:
        """The live stake that belongs on the felt there."""
        wager = self.game.wagers[slot >> SPOT_BITS]
        spot = slot & SPOT_MASK
        return 0 if wager.sets[CREDITED] >> spot & 1 else wager.stakes[spot]

    def refusal(self, command: Command) -> str | None:
        """Why the command cannot be accepted now, or None. Changes nothing."""
        return (not self.status[KEY_ON] and self.needs_key(command)) or self.forbids(command)

    def needs_key(self, command: Command) -> str | None:
        """The refusal that this command gets without the supervisor's key, if it needs it."""
        kind = command.kind
        if command.source == commands.CONSOLE:
            return "the console only reads, unless the supervisor's key is on"
        if kind == commands.CASH_OUT:
            return self.credits.needs_key(command)
        if kind in _HAND_OVERS:
            pays = self._ways_asked(command) >> PAY & 1 and not self.payouts.losers_come_next()
            is_held = pays and self.payouts.flags(command.fields[0]) & HELD
            return "that win needs the supervisor's key" if is_held else None
        return self.game.needs_key(command) or self.throw.needs_key(command)

    def forbids(self, command: Command) -> str | None:
        """Why the command cannot be accepted even with the key on, or None."""
        kind = command.kind
        if kind >= commands.FIRST_NOTE:
            return None
        if kind == commands.CLEAR:
            return None if any(self.payouts.lost) else "there are no losing wagers to clear"
        if kind in _HAND_OVERS:
            return self._hand_over_refusal(command)
        if kind in CASHIER:
            return self.credits.cashier_refusal(command)
        return (
            self.game.refusal(command)
            or self.throw.forbids(command)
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
            self.payouts.clear_losers(outcomes)
        elif kind == commands.MOVED:
            self.payouts.move(command.fields[0], command.fields[1], outcomes)
        elif kind == commands.PAID:
            payouts = self.payouts
            payouts.ways_due(command.fields[0])
            _write_amount(command, payouts.cents[PAY] - payouts.cents[COLLECT])
            payouts.move(command.fields[0], EVERY_WAY, outcomes)
        elif kind == commands.BET:
            self._bet(command, number, position)
        elif kind == commands.BUY_IN:
            self.credits.add(command.fields[0] - 1, command.fields[1])
        elif kind == commands.CASH_OUT:
            _write_amount(command, self.credits.cash_out(command.fields[0] - 1))
        else:
            self._play(command, number, position)
        return outcomes

    def _bet(self, command: Command, number: int, position: int) -> None:
        slot = command.fields[0]
        more = command.fields[1] - self.game.wagers[slot >> SPOT_BITS].stakes[slot & SPOT_MASK]
        self._play(command, number, position)
        if command.source == commands.TERMINAL:
            self.credits.add(slot & SPOT_MASK, -more)
        elif more:
            if self.payouts.waiting_spots(slot >> SPOT_BITS) >> (slot & SPOT_MASK) & 1:
                # What was due stays as it was told, and is not set against this wager's result.
                self.payouts.move(slot, 0, self.outcomes)
            self.outcomes.add(MOVE, slot, PUT_UP if more > 0 else HAND_BACK, abs(more), 0, 0)

    def _play(self, command: Command, number: int, position: int) -> None:
        outcomes = self.outcomes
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

    def _ways_asked(self, command: Command) -> int:
        """The ways due at a hand-over's slot that it would confirm."""
        slot = command.fields[0]
        if slot >> SPOT_BITS >= len(self.game.wagers) or slot & SPOT_MASK >= self.game.spots:
            return 0
        asked = EVERY_WAY if command.kind == commands.PAID else command.fields[1]
        return asked & self.payouts.ways_due(slot)

    def _hand_over_refusal(self, command: Command) -> str | None:
        ways = self._ways_asked(command)
        if not ways:
            return "nothing is due there"
        only_takes = command.kind == commands.MOVED and ways == 1 << TAKE
        if self.payouts.losers_come_next() and not only_takes:
            return "clear the losing wagers first"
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
