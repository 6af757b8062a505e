"""Replays the play under one configuration: the game, the chips and the credits."""

import json

from firmware import commands
from firmware.journal.records import Record
from firmware.outcomes import CREDIT, DECLARED, TYPES
from host_tools.audit import outcomes
from host_tools.audit.credits import Credits, Funding, Wrongs
from host_tools.audit.evidence import Evidence
from host_tools.audit.findings import Report
from host_tools.audit.games import GAMES
from host_tools.audit.meters import Meters
from host_tools.audit.payouts import Payouts, Place, flags_for
from host_tools.audit.shapes import Setup, parse
from host_tools.audit.throws import Throws
from host_tools.journal.events import CASHIER, amount_of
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
        self.credits = Credits(self.setup.spots)
        self._funding = Funding()
        self._evidence = Evidence(report.results) if self._game.seat_by_seat else None
        self._throws = Throws()
        self._meters = meters
        self._report = report
        meters.configure(self.setup.wagers)

    def unfinished(self) -> str | None:
        """What stands in the way of a new configuration."""
        if self._game.any_live():
            return "a wager is live"
        if self.credits.any_balance():
            return "a spot has credits or a debt"
        return "a payout is due" if self._payouts.any_due() else None

    def take(self, number: int, record: Record, key_is_off: bool) -> None:
        for wrong in self._throws.take(number, record, key_is_off):
            self._report.add("throw", number, *wrong)
        if record.kind >= commands.FIRST_NOTE:
            return
        expected: list[outcomes.Flagged] = []
        try:
            if record.kind == commands.CLEAR:
                self._clear()
            elif record.kind == commands.PAID:
                self._pay(number, record, key_is_off)
            elif record.kind in CASHIER:
                self._report_credits(number, self._cashier(record, key_is_off))
            else:
                if record.kind == commands.BET:
                    self._report_credits(number, self._fund(record))
                expected = self._play(record, key_is_off)
        except Refusal as refusal:
            command = " ".join([commands.KINDS[record.kind][0], *map(str, record.fields)])
            self._report.add("rules", number, f"a refusal: {refusal}", f"`{command}` accepted")
        if expected or record.outcomes:
            self._settle(number, record, expected)

    def _play(self, record: Record, key_is_off: bool) -> list[outcomes.Flagged]:
        moved = self._game.play(record, key_on=not key_is_off)
        if self._evidence:
            self._evidence.take(record.kind, moved)
        return [
            (outcome, flags_for(outcome, self.setup.supervisor) | credit)
            for outcome, credit in zip(moved, self._funding.flags(record.kind, moved), strict=True)
        ]

    def _fund(self, bet: Record) -> Wrongs:
        slot, stake = bet.fields
        spot, wager = place = self._place_of(slot)
        standing = self._game.stake_at(place)
        on_credit = bet.source == commands.TERMINAL
        if standing and on_credit != self._funding.is_on_credit(place):
            had, came = ("chips", "credits") if on_credit else ("credits", "chips")
            yield f"only {had} on spot {spot} {wager}", f"a bet in {came}"
        self._funding.place(place, on_credit)
        if on_credit:
            yield from self.credits.stake(spot, stake - standing)

    def _cashier(self, record: Record, key_is_off: bool) -> Wrongs:
        spot, amount = record.fields[0], amount_of(record)
        if not 1 <= spot <= self.setup.spots:
            raise Refusal(f"this table has no spot {spot}")
        if record.kind == commands.BUY_IN:
            return self.credits.buy_in(spot, amount)
        return self.credits.cash_out(spot, amount, key_is_off)

    def _report_credits(self, number: int, wrongs: Wrongs) -> None:
        for wrong in wrongs:
            self._report.add("credits", number, *wrong)

    def _settle(self, number: int, record: Record, expected: list[outcomes.Flagged]) -> None:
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
            if flags & CREDIT:
                self.credits.post(outcome, flags)
            else:
                self._payouts.post(outcome)
            self._meters.post(outcome)
        for difference in outcomes.differences(expected, found, self._game.seat_by_seat):
            self._report.add("outcome", number, *difference)

    def _clear(self) -> None:
        if not self._payouts.any_losers():
            raise Refusal("there is no losing wager to clear")
        self._payouts.clear_losers()

    def _pay(self, number: int, record: Record, key_is_off: bool) -> None:
        spot, wager = self._place_of(record.fields[0])
        account = self._payouts.hand_over((spot, wager))
        amount = amount_of(record)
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
