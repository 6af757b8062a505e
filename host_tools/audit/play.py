"""Replays the play under one configuration: the game, the chips and the credits."""

import json
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from firmware import commands
from firmware.journal.records import Record
from firmware.outcomes import CREDIT, DECLARED, HELD, TYPES
from host_tools.audit import outcomes
from host_tools.audit.credits import VOID_DEPTH, Credits, Funding
from host_tools.audit.dealer import HAND_OVERS, Book, Dealer
from host_tools.audit.evidence import Evidence
from host_tools.audit.findings import Check, Report, Wrong, Wrongs
from host_tools.audit.flags import flags_for
from host_tools.audit.games import GAMES
from host_tools.audit.meters import Meters
from host_tools.audit.places import Place
from host_tools.audit.shapes import Setup, parse
from host_tools.audit.throws import FirstDie, Throws
from host_tools.journal.events import CASHIER, amount_of, kind_of
from host_tools.rules import Outcome, Refusal


@dataclass
class PlayState:
    """All but the game, which is played again from the record after `start`."""

    start: int
    credits: Credits
    book: Book
    throws: Throws
    first_die: FirstDie


class Play:
    """The game follows the rules. The money follows the records, so that a wrong payout is one
    finding, and not another at each later payout and statement."""

    def __init__(
        self, config: bytes, start: int, version: int, meters: Meters, report: Report
    ) -> None:
        """Raises ValueError or UserError if the host cannot run this configuration."""
        self.setup = parse(Setup, config)
        if self.setup.game not in GAMES:
            raise ValueError(f"the host has no rules for the game {self.setup.game!r}")
        self._game = GAMES[self.setup.game](json.loads(config), self.setup.place_of)
        self.credits = Credits(self.setup.spots)
        self._funding = Funding()
        losers_first = not self._game.seat_by_seat
        self.dealer = Dealer(self.setup, self._chips_staked, losers_first, version)
        self._evidence = Evidence(report.results) if self._game.seat_by_seat else None
        self._throws = Throws()
        self._first_die = FirstDie()
        self._meters = meters
        self._report = report
        meters.configure(self.setup.wagers)
        # The last record that left the game as new, and that no void can reach.
        self._start = start
        # For each roll or settle in a void's reach: its number if it left the game as new, or 0.
        self._voidable: deque[int] = deque()
        self._has_unknown_past = False

    def state(self) -> PlayState:
        book = self.dealer.book()
        return PlayState(self._start, self.credits, book, self._throws, self._first_die)

    def resume(self, state: PlayState, since_start: Iterable[tuple[int, Record]]) -> None:
        """The records have been audited before, so they go to the game alone."""
        for number, record in since_start:
            if record.kind == commands.BET:
                on_credit = record.source == commands.TERMINAL
                self._funding.place(self.setup.place_of(record.slot), on_credit)
            if record.kind < commands.FIRST_NOTE and record.kind not in (*HAND_OVERS, *CASHIER):
                self._play(number, record, key_is_off=False)
        self._report.results.clear()
        self.credits, self._throws, self._first_die = state.credits, state.throws, state.first_die
        self.dealer.resume(state.book)

    def picks_up_after(self, record: Record) -> bool:
        """In place of `take`, while the game's state is unknown."""
        if not self._game.is_new_after(record):
            return False
        self._has_unknown_past = True
        self.credits.known = False
        self.dealer.doubt_all()
        return True

    def can_follow_a_void(self) -> bool:
        return bool(self._voidable) or not self._has_unknown_past

    def unfinished(self) -> str | None:
        """What stands in the way of a new configuration."""
        if self._game.any_live():
            return "a wager is live"
        if self.credits.any_balance():
            return "a spot has credits or a debt"
        return "a payout is due" if self.dealer.any_due() else None

    def take(self, number: int, record: Record, key_is_off: bool) -> None:
        if record.version > 1 and (note := self.dealer.upgrade(number)):
            self._report.note(note)
        self._add("throw", number, self._throws.take(number, record, key_is_off))
        self._add("throw", number, self._first_die.take(number, record))
        if record.kind >= commands.FIRST_NOTE:
            return
        expected: list[outcomes.Flagged] = []
        try:
            if record.kind in HAND_OVERS:
                self._add("payout", number, self.dealer.confirm(record, key_is_off))
            elif record.kind == commands.BET:
                expected = self._bet(number, record, key_is_off)
            else:
                if record.kind in CASHIER:
                    self._add("credits", number, self._cashier(record, key_is_off))
                else:
                    expected = self._play(number, record, key_is_off)
                self._add("payout", number, self.dealer.stray_moves(record))
        except Refusal as refusal:
            command = " ".join([kind_of(record), *map(str, record.fields)])
            self._report.add("rules", number, f"a refusal: {refusal}", f"`{command}` accepted")
            self.dealer.doubt_moves(record)
        if expected or record.outcomes:
            self._settle(number, record, expected)

    def _play(self, number: int, record: Record, key_is_off: bool) -> list[outcomes.Flagged]:
        moved = self._game.play(record, key_on=not key_is_off)
        if record.kind == commands.VOID:
            self._voidable.pop()
        elif record.kind in (commands.ROLL, commands.SETTLE):
            self._voidable.append(number if self._game.is_as_new() else 0)
            if len(self._voidable) > VOID_DEPTH:
                self._start = self._voidable.popleft() or self._start
                self._has_unknown_past = False
        if self._evidence:
            self._evidence.take(record.kind, moved)
        return [
            (outcome, flags_for(outcome, self.setup, record.version) | credit)
            for outcome, credit in zip(moved, self._funding.flags(record.kind, moved), strict=True)
        ]

    def _bet(self, number: int, bet: Record, key_is_off: bool) -> list[outcomes.Flagged]:
        place, stake = self.setup.place_of(bet.slot), bet.stake
        standing = self._game.stake_at(place)
        on_credit = bet.source == commands.TERMINAL
        self._add("credits", number, self._fund(place, standing, stake, on_credit))
        expected = self._play(number, bet, key_is_off)
        more_chips = 0 if on_credit else stake - standing
        self._add("payout", number, self.dealer.bet(bet, place, more_chips))
        return expected

    def _fund(self, place: Place, standing: int, stake: int, on_credit: bool) -> Wrongs:
        spot, wager = place
        if standing and on_credit != self._funding.is_on_credit(place):
            had, came = ("chips", "credits") if on_credit else ("credits", "chips")
            yield f"only {had} on spot {spot} {wager}", f"a bet in {came}"
            self.dealer.doubt(place)
        self._funding.place(place, on_credit)
        if on_credit:
            yield from self.credits.stake(spot, stake - standing)

    def _cashier(self, record: Record, key_is_off: bool) -> Wrongs:
        spot, amount = record.spot, amount_of(record)
        if not 1 <= spot <= self.setup.spots:
            raise Refusal(f"this table has no spot {spot}")
        if record.kind == commands.BUY_IN:
            return self.credits.buy_in(spot, amount)
        return self.credits.cash_out(spot, amount, key_is_off)

    def _add(self, check: Check, number: int, wrongs: Iterable[Wrong]) -> None:
        for wrong in wrongs:
            self._report.add(check, number, *wrong)

    def _settle(self, number: int, record: Record, expected: list[outcomes.Flagged]) -> None:
        found = []
        for type_, slot, level, stake, returned, flags in record.outcomes:
            try:
                spot, wager = self.setup.place_of(slot)
            except Refusal:
                self._report.add("outcome", number, "a place at this table", f"slot {slot}")
                continue
            declared = bool(flags & DECLARED)
            outcome = Outcome(TYPES[type_], spot, wager, stake, level, returned, declared)  # type: ignore[arg-type]
            found.append((outcome, flags))
            if flags & CREDIT:
                self.credits.post(outcome, flags)
            self._meters.post(outcome)
        self.dealer.post(
            [
                (outcome, bool(flags_for(outcome, self.setup, record.version) & HELD))
                for outcome, flags in found
                if not flags & CREDIT
            ]
        )
        if expected != found:
            for outcome, _ in set(expected) ^ set(found):
                self.dealer.doubt((outcome.spot, outcome.wager))
        self._add("outcome", number, outcomes.differences(expected, found, self._game.seat_by_seat))

    def _chips_staked(self, place: Place) -> int:
        return 0 if self._funding.is_on_credit(place) else self._game.stake_at(place)
