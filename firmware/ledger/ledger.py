"""The table's whole durable state, as a pure function of the commands that it has accepted."""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.games.blocks import cells
from firmware.games.catalogue import new_game
from firmware.games.wager import CREDITED
from firmware.ledger.corrections import Corrections
from firmware.ledger.credits import Credits
from firmware.ledger.meters import Meters
from firmware.ledger.payouts import EVERY_WAY, Payouts
from firmware.ledger.recall import Recall
from firmware.ledger.shift import SUPERVISOR, Shift
from firmware.ledger.throw import ThrowState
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

    from firmware.refusals import Code

# The cells of `status`
KEY_ON = 0
DOOR_OPEN = 1
FAULTS = 2  # one bit for each code
CRASHES = 3  # restarts that no power cut caused, since the table last ran steadily
CRASH_NOTED = 4  # since the last boot
_STATUS_CELLS = const(8)

CASHIER = (commands.BUY_IN, commands.CASH_OUT)
_HAND_OVERS = (commands.PAID, commands.MOVED)
_SUPERVISORS_OWN = commands.CORRECTIONS + (
    commands.OPEN_TABLE,
    commands.CLOSE_TABLE,
    commands.LIMITS,
)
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
        self.credits = Credits(self.game, config.get("credits", {}))
        self.corrections = Corrections(self.game, self.payouts, self.credits)
        self.shift = Shift(config, self.game)
        self.recall = Recall()
        self.throw = ThrowState()
        self.status = cells(_STATUS_CELLS)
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
        self.regions.update(self.shift.regions)

    def reconfigured(self, config: "dict[str, Any]", keeps_puck: bool = True) -> "Ledger":
        """The ledger under a new configuration: no wagers, but the same meters and shift."""
        ledger = Ledger(config, self.meters.names, self.program)
        ledger.meters.memory[: len(self.meters.memory)] = self.meters.memory
        ledger.status[:] = self.status
        ledger.shift.go_on_from(self.shift)
        if keeps_puck:
            ledger.game.go_on_from(self.game)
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

    def refusal(self, command: Command) -> "Code | None":
        """Why the command cannot be accepted now, or None. Changes nothing."""
        return self.lacks_authority(command, self.status[KEY_ON]) or self.forbids(command)

    def lacks_authority(self, command: Command, key_on: int) -> "Code | None":
        if key_on:
            is_unnamed = self.shift.lacks_approval() and self.wants_key(command)
            return "no-approval" if is_unnamed else None
        if command.source == commands.CONSOLE:
            return "key-for-console"
        return "key-for-this" if command.kind == commands.APPROVE else self.wants_key(command)

    def wants_key(self, command: Command) -> "Code | None":
        """What this command gets without the supervisor's key, if it needs the supervisor."""
        kind = command.kind
        if kind in _SUPERVISORS_OWN:
            return "key-for-this"
        if kind in CASHIER:
            return self.credits.wants_key(command)
        if kind in _HAND_OVERS:
            pays = self._ways_asked(command) >> PAY & 1 and not self.payouts.losers_come_next()
            is_held = pays and self.payouts.flags(command.slot) & HELD
            return "key-for-win" if is_held else None
        return self.game.wants_key(command) or self.throw.wants_key(command)

    def forbids(self, command: Command) -> "Code | None":
        """Why the command cannot be accepted even with the key on, or None."""
        kind = command.kind
        if kind == commands.CLOSE_TABLE and not self.is_clear():
            return "not-clear"
        if kind >= commands.FIRST_NOTE:
            return self.shift.forbids(command) if kind >= commands.FIRST_OF_SHIFT else None
        if kind in commands.CORRECTIONS:
            return self.corrections.forbids(command)
        return self.shift.bars_play() or self._play_refusal(command)

    def _play_refusal(self, command: Command) -> "Code | None":
        kind = command.kind
        if kind == commands.CLEAR:
            return None if any(self.payouts.lost) else "no-losers"
        if kind in _HAND_OVERS:
            return self._hand_over_refusal(command)
        if kind in CASHIER:
            return self.credits.cashier_refusal(command)
        return (
            self.game.forbids(command)
            or self.throw.forbids(command)
            or (self._bet_refusal(command) if kind == commands.BET else None)
        )

    def _bet_refusal(self, bet: Command) -> "Code | None":
        slot = bet.slot
        is_due = self.payouts.due[slot >> SPOT_BITS] >> (slot & SPOT_MASK) & 1
        # A lower stake hands chips back, and after a restake they may not be there yet.
        if is_due and bet.stake < self.chips_staked(slot) and self.payouts.ways_due(slot) >> PUT_UP:
            return "put-up-first"
        return self.credits.bet_refusal(bet)

    def apply(self, command: Command, number: int, position: int) -> Outcomes:
        """Carry out a command that was not refused, and that becomes this record of the journal."""
        outcomes = self.outcomes
        outcomes.count = 0
        self.throw.follow(command)
        kind = command.kind
        if kind >= commands.FIRST_OF_SHIFT:
            self.shift.apply(command)
        elif kind >= commands.FIRST_NOTE:
            self._note(command)
        elif kind == commands.CLEAR:
            self.payouts.clear_losers(outcomes)
        elif kind == commands.MOVED:
            self.payouts.move(command.slot, command.ways, outcomes)
        elif kind == commands.PAID:
            payouts = self.payouts
            payouts.ways_due(command.slot)
            command.hand_over(payouts.cents[PAY] - payouts.cents[COLLECT])
            payouts.move(command.slot, EVERY_WAY, outcomes)
        elif kind == commands.BET:
            self._bet(command, number, position)
        elif kind == commands.BUY_IN:
            self.credits.add(command.spot - 1, command.amount)
        elif kind == commands.CASH_OUT:
            command.hand_over(self.credits.cash_out(command.spot - 1))
        else:
            self._play(command, number, position)
        return outcomes

    def _bet(self, command: Command, number: int, position: int) -> None:
        slot = command.slot
        more = command.stake - self.game.wagers[slot >> SPOT_BITS].stakes[slot & SPOT_MASK]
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
        rules = self.corrections if command.kind in commands.CORRECTIONS else self.game
        rules.apply(command, outcomes)
        if command.kind == commands.WRITE_OFF:
            return  # its rows are moves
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
        slot = command.slot
        if slot >> SPOT_BITS >= len(self.game.wagers) or slot & SPOT_MASK >= self.game.spots:
            return 0
        asked = EVERY_WAY if command.kind == commands.PAID else command.ways
        return asked & self.payouts.ways_due(slot)

    def _hand_over_refusal(self, command: Command) -> "Code | None":
        ways = self._ways_asked(command)
        if not ways:
            return "nothing-due"
        only_takes = command.kind == commands.MOVED and ways == 1 << TAKE
        if self.payouts.losers_come_next() and not only_takes:
            return "losers-first"
        return None

    def _note(self, command: Command) -> None:
        kind = command.kind
        status = self.status
        if kind == commands.KEY:
            status[KEY_ON] = command.on
            self.shift.memory[SUPERVISOR] = 0
        elif kind == commands.DOOR:
            status[DOOR_OPEN] = command.open
        elif kind == commands.FAULT:
            status[FAULTS] = status[FAULTS] & ~(1 << command.code) | command.active << command.code
        elif kind == commands.PROGRAM:
            self.program = command.text.decode()
        elif kind == commands.CRASH:
            status[CRASH_NOTED] = 1
        elif kind == commands.BOOT:
            status[CRASH_NOTED] = 0
            status[CRASHES] += command.cause not in (commands.POWER_ON, commands.NEW_SETUP)
        elif kind == commands.STEADY:
            status[CRASHES] = 0
