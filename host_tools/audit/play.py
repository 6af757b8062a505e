"""Replays the play under one configuration: the game, the chips and the credits."""

import json
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from firmware import commands
from firmware.journal.records import Record
from firmware.outcomes import CREDIT, DECLARED, TYPES
from host_tools.audit import outcomes
from host_tools.audit.credits import VOID_DEPTH, Credits, Funding
from host_tools.audit.dealer import HAND_OVERS, Book, Dealer
from host_tools.audit.evidence import Evidence
from host_tools.audit.findings import Check, Report, Wrong, Wrongs
from host_tools.audit.flags import flags_for
from host_tools.audit.games import GAMES
from host_tools.audit.meters import Meters
from host_tools.audit.places import Place
from host_tools.audit.shapes import Places, Setup, parse
from host_tools.audit.throws import FirstDie, Throws
from host_tools.journal.events import CASHIER, amount_of, kind_of
from host_tools.rules import Outcome, Refusal

_VOIDABLE = (commands.ROLL, commands.SETTLE)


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
        self._places = Places(self.setup)
        self._slots = {place: slot for slot, place in self._places.items()}
        self._game = GAMES[self.setup.game](json.loads(config), self._places.__getitem__)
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
                self._funding.place(self._places[record.slot], on_credit)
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
        kind = record.kind
        if kind != commands.BET and (wrongs := self._throws.take(number, record, key_is_off)):
            self._add("throw", number, wrongs)
        if kind == commands.FIRST_DIE or self._first_die.keyed_at:
            self._add("throw", number, self._first_die.take(number, record))
        if kind >= commands.FIRST_NOTE:
            return
        expected: list[outcomes.Flagged] = []
        try:
            if kind == commands.BET:
                expected = self._bet(number, record, key_is_off)
            elif kind in HAND_OVERS:
                self._add("payout", number, self.dealer.confirm(record, key_is_off))
            else:
                if kind in CASHIER:
                    self._add("credits", number, self._cashier(record, key_is_off))
                else:
                    expected = self._play(number, record, key_is_off)
                if record.moves:
                    self._add("payout", number, self.dealer.stray_moves(record))
        except Refusal as refusal:
            command = " ".join([kind_of(record), *map(str, record.fields)])
            self._report.add("rules", number, f"a refusal: {refusal}", f"`{command}` accepted")
            self.dealer.doubt_moves(record)
        if expected or record.outcomes:
            self._settle(number, record, expected)

    def _play(self, number: int, record: Record, key_is_off: bool) -> list[outcomes.Flagged]:
        kind, moved = record.kind, self._game.play(record, not key_is_off)
        if kind == commands.VOID:
            self._voidable.pop()
        elif kind in _VOIDABLE:
            self._voidable.append(number if self._game.is_as_new() else 0)
            if len(self._voidable) > VOID_DEPTH:
                self._start = self._voidable.popleft() or self._start
                self._has_unknown_past = False
        elif not moved:
            return []
        return self._flagged(record, moved)

    def _flagged(self, record: Record, moved: list[Outcome]) -> list[outcomes.Flagged]:
        kind = record.kind
        if self._evidence:
            self._evidence.take(kind, moved)
        credits, version = self._funding.flags(kind, moved), record.version
        return [
            (outcome, flags_for(outcome, self.setup, version) | credit)
            for outcome, credit in zip(moved, credits, strict=True)
        ]

    def _bet(self, number: int, bet: Record, key_is_off: bool) -> list[outcomes.Flagged]:
        slot, stake = bet.fields
        place = self._places[slot]
        standing = self._game.stake_at(place)
        on_credit = bet.source == commands.TERMINAL
        if on_credit or place in self._funding.on_credit:
            self._add("credits", number, self._fund(place, standing, stake, on_credit))
        moved = self._game.play(bet, not key_is_off)
        if wrong := self.dealer.bet(bet, place, 0 if on_credit else stake - standing):
            self._report.add("payout", number, *wrong)
        return self._flagged(bet, moved) if moved else []

    def _fund(self, place: Place, standing: int, stake: int, on_credit: bool) -> Wrongs:
        spot, wager = place
        if standing and on_credit != (place in self._funding.on_credit):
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
        if outcomes.agree(expected, record, self._slots, self._game.seat_by_seat):
            self._post(expected)
            return
        found = []
        for type_, slot, level, stake, returned, flags in record.outcomes:
            if slot not in self._places:
                self._report.add("outcome", number, "a place at this table", f"slot {slot}")
                continue
            spot, wager = self._places[slot]
            declared = bool(flags & DECLARED)
            outcome = Outcome(TYPES[type_], spot, wager, stake, level, returned, declared)  # type: ignore[arg-type]
            found.append((outcome, flags))
        # A win in chips needs the key by the rules, whatever its flags say.
        self._post(
            [
                (each, flags if flags & CREDIT else flags_for(each, self.setup, record.version))
                for each, flags in found
            ]
        )
        for outcome, _ in set(expected) ^ set(found):
            self.dealer.doubt((outcome.spot, outcome.wager))
        self._add("outcome", number, outcomes.differences(expected, found, self._game.seat_by_seat))

    def _post(self, flagged: list[outcomes.Flagged]) -> None:
        for outcome, flags in flagged:
            self._meters.post(outcome)
            if flags & CREDIT:
                self.credits.post(outcome, flags)
        self.dealer.post([each for each in flagged if not each[1] & CREDIT])

    def _chips_staked(self, place: Place) -> int:
        return 0 if place in self._funding.on_credit else self._game.stake_at(place)
