"""Replays the play under one configuration: the game, and the chips that change hands."""

import json

from firmware import commands
from firmware.journal.records import Record
from firmware.outcomes import DECLARED, TYPES
from firmware.words import WIDE_BASE
from host_tools.audit import outcomes
from host_tools.audit.evidence import Evidence
from host_tools.audit.findings import Report
from host_tools.audit.games import GAMES
from host_tools.audit.meters import Meters
from host_tools.audit.payouts import Payouts, Place, flags_for
from host_tools.audit.shapes import Setup, parse
from host_tools.audit.throws import Throws
from host_tools.money import dollars
from host_tools.rules import Outcome, Refusal


class Play:
    """The game follows the rules. The money follows the records, so that a wrong payout is one
    finding, and not another at each later payout and statement."""

    def __init__(self, config: bytes, meters: Meters, report: Report) -> None:
        """Raises ValueError or UserError if the host cannot run this configuration."""
        self.setup = parse(Setup, config)
        if self.setup.game not in GAMES:
            raise ValueError(f"the host has no rules for the game {self.setup.game!r}")
        self._game = GAMES[self.setup.game](json.loads(config), self._place_of)
        self._payouts = Payouts(self.setup.supervisor)
        self._evidence = Evidence(report.results) if self._game.seat_by_seat else None
        self._throws = Throws()
        self._meters = meters
        self._report = report
        meters.configure(self.setup.wagers)

    def unfinished(self) -> str | None:
        """What stands in the way of a new configuration."""
        if self._game.any_live():
            return "a wager is live"
        return "a payout is due" if self._payouts.any_due() else None

    def take(self, number: int, record: Record, key_is_off: bool) -> None:
        for wrong in self._throws.take(number, record, key_is_off):
            self._report.add("throw", number, *wrong)
        if record.kind >= commands.FIRST_NOTE:
            return
        expected: list[Outcome] = []
        try:
            if record.kind == commands.CLEAR:
                self._clear()
            elif record.kind == commands.PAID:
                self._pay(number, record, key_is_off)
            else:
                expected = self._game.play(record, key_on=not key_is_off)
                if self._evidence:
                    self._evidence.take(record.kind, expected)
        except Refusal as refusal:
            command = " ".join([commands.KINDS[record.kind][0], *map(str, record.fields)])
            self._report.add("rules", number, f"a refusal: {refusal}", f"`{command}` accepted")
        if expected or record.outcomes:
            self._settle(number, record, expected)

    def _settle(self, number: int, record: Record, expected: list[Outcome]) -> None:
        found = []
        for type_, slot, level, stake, returned, flags in record.outcomes:
            try:
                spot, wager = self._place_of(slot)
            except Refusal:
                self._report.add("outcome", number, "a place at this table", f"slot {slot}")
                continue
            declared = bool(flags & DECLARED)
            outcome = Outcome(TYPES[type_], spot, wager, stake, level, returned, declared)  # type: ignore[arg-type]
            found.append((outcome, flags))
            self._payouts.post(outcome)
            self._meters.post(outcome)
        flagged = [(outcome, flags_for(outcome, self.setup.supervisor)) for outcome in expected]
        for difference in outcomes.differences(flagged, found, self._game.seat_by_seat):
            self._report.add("outcome", number, *difference)

    def _clear(self) -> None:
        if not self._payouts.any_losers():
            raise Refusal("there is no losing wager to clear")
        self._payouts.clear_losers()

    def _pay(self, number: int, record: Record, key_is_off: bool) -> None:
        slot, collected, high, low = record.fields
        spot, wager = self._place_of(slot)
        account = self._payouts.hand_over((spot, wager))
        amount = (high * WIDE_BASE + low) * (-1 if collected else 1)
        expectations = []
        took_losers = self._game.seat_by_seat and self._payouts.take_losers((spot, wager))
        if not account.is_due and not took_losers:
            expectations.append("nothing due there")
        elif amount != account.balance:
            expectations.append(_handover(account.balance))
        if self._payouts.any_losers() and not self._game.seat_by_seat:
            expectations.append("the losing wagers cleared first")
        if account.held and key_is_off:
            expectations.append("the supervisor's key on for a held win")
        for expected in expectations:
            self._report.add(
                "payout", number, expected, f"{_handover(amount)} at spot {spot} {wager}"
            )

    def _place_of(self, slot: int) -> Place:
        index, spot = slot >> commands.SPOT_BITS, (slot & commands.SPOT_MASK) + 1
        if index >= len(self.setup.wagers) or spot > self.setup.spots:
            raise Refusal(f"this table has no slot {slot}")
        return spot, self.setup.wagers[index].name


def _handover(cents: int) -> str:
    return f"{dollars(abs(cents))} {'collected' if cents < 0 else 'paid'}"
