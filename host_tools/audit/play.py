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
from host_tools.audit.games import GAMES, Puck
from host_tools.audit.meters import Meters
from host_tools.audit.places import Place
from host_tools.audit.shapes import Places, Setup, parse
from host_tools.audit.shift import Shift
from host_tools.audit.throws import FirstDie, Throws
from host_tools.journal.events import CASHIER, amount_of, kind_of
from host_tools.output.money import dollars
from host_tools.rules import Outcome, Refusal
from host_tools.rules.limits import Limits, limits_of

_VOIDABLE = (commands.ROLL, commands.SETTLE)
_OFF_THE_GAME = (*HAND_OVERS, *CASHIER, commands.WRITE_OFF, commands.HAND_PAY)
_NO_CREDITS = "no credits, as they are switched off"
LARGEST_HAND_PAY = 100_000_000


@dataclass
class PlayState:
    """All but the game, which is played again from the record after `start`."""

    start: int
    puck: Puck | None  # as that record left it, or None for a game as new
    credits: Credits
    book: Book
    throws: Throws
    first_die: FirstDie


class Play:
    """The game follows the rules. The money follows the records, so that a wrong payout is one
    finding, and not another at each later payout and statement."""

    def __init__(
        self, config: bytes, start: int, version: int, meters: Meters, shift: Shift, report: Report
    ) -> None:
        """Raises ValueError or UserError if the host cannot run this configuration."""
        self.setup = parse(Setup, config)
        if self.setup.game not in GAMES:
            raise ValueError(f"the host has no rules for the game {self.setup.game!r}")
        self._places = Places(self.setup)
        self._slots = {place: slot for slot, place in self._places.items()}
        self._config = parsed = json.loads(config)
        self._game = GAMES[self.setup.game](parsed, self._places.__getitem__)
        self._table, self._shift = self._game.table, shift
        self._limits: dict[str | None, Limits] = dict(limits_of(parsed).items())
        self._table.limits = self._widest = _widest(list(self._limits.values()))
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
        self._puck: Puck | None = None
        # For each roll or settle in a void's reach: its number if it left the game as new, or 0.
        self._voidable: deque[int] = deque()
        self._has_unknown_past = False

    def state(self) -> PlayState:
        book = self.dealer.book()
        return PlayState(self._start, self._puck, self.credits, book, self._throws, self._first_die)

    def resume(self, state: PlayState, since_start: Iterable[tuple[int, Record]]) -> None:
        """The records have been audited before, so they go to the game alone."""
        self._game.puck = self._puck = state.puck
        for number, record in since_start:
            if record.kind == commands.BET:
                on_credit = record.source == commands.TERMINAL
                self._funding.place(self._places[record.slot], on_credit)
            if record.kind == commands.CLOSE_TABLE:
                self._forget()
            elif record.kind < commands.FIRST_NOTE and record.kind not in _OFF_THE_GAME:
                self._play(number, record, key_is_off=False)
        self._report.results.clear()
        self.credits, self._throws, self._first_die = state.credits, state.throws, state.first_die
        self.dealer.resume(state.book)

    def goes_on_from(self, before: "Play | None") -> bool:
        """Keeps the puck of the same game. Returns False if there is one, and it is unknown."""
        if before and before.setup.game == self.setup.game:
            self._game.puck = self._puck = before._game.puck
        return bool(before) or self._game.puck is None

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
        """What stands in the way of closing, or of a new configuration."""
        if self._game.any_live():
            return "a wager is live"
        if self.credits.any_balance():
            return "a spot has credits or a debt"
        return "a payout is due" if self.dealer.any_due() else None

    def take(self, number: int, record: Record, key_is_off: bool) -> None:
        """Here and below, a key that lacks the approval that the table requires counts as off."""
        kind = record.kind
        if kind != commands.BET and (wrongs := self._throws.take(number, record, key_is_off)):
            self._add("throw", number, wrongs)
        if kind == commands.FIRST_DIE or self._first_die.keyed_at:
            self._add("throw", number, self._first_die.take(number, record))
        if kind >= commands.FIRST_NOTE:
            if kind == commands.CLOSE_TABLE:
                self._close_table(number)
            return
        expected: list[outcomes.Flagged] = []
        try:
            if kind == commands.BET:
                expected = self._bet(number, record, key_is_off)
            elif kind in HAND_OVERS:
                self._add("payout", number, self.dealer.confirm(record, key_is_off))
            elif kind in commands.CORRECTIONS:
                expected = self._correct(number, record)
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
                self._pass_out_of_reach(self._voidable.popleft())
        elif not moved:
            return []
        return self._flagged(record, moved)

    def _pass_out_of_reach(self, start: int) -> None:
        if start:
            self._start, self._puck = start, None
        self._has_unknown_past = False

    def _close_table(self, number: int) -> None:
        if obstacle := self.unfinished():
            self._report.add("control", number, f"no closing while {obstacle}", "`close-table`")
        self._forget()

    def _forget(self) -> None:
        self._table.forget()
        self._pass_out_of_reach(max(self._voidable, default=0))
        self._voidable.clear()

    def _correct(self, number: int, record: Record) -> list[outcomes.Flagged]:
        kind, expected = record.kind, []
        if record.reason >= len(commands.REASONS):
            self._report.add("record", number, "one of the reasons", f"reason {record.reason}")
        if kind == commands.WRITE_OFF:
            spot, credits = self._spot_of(record), record.credits_written_off()
            if not credits and not any(move.cents for move in record.moves):
                raise Refusal("there is no debt to write off")
            self._add("credits", number, self.credits.write_off(spot, credits))
            self._add("payout", number, self.dealer.write_off(record))
            return []
        if kind == commands.HAND_PAY:
            self._spot_of(record)
            if not 0 < record.amount <= LARGEST_HAND_PAY:
                raise Refusal(f"a hand pay is $0.01 to {dollars(LARGEST_HAND_PAY)}")
        elif kind == commands.RESTAKE:
            self._restake(number, record)
        else:
            expected = self._play(number, record, key_is_off=False)
        self._add("payout", number, self.dealer.stray_moves(record))
        return expected

    def _restake(self, number: int, record: Record) -> None:
        place = self._places[record.slot]
        standing = self._game.stake_at(place)
        self._table.limits = self._limits.get(self._shift.limits, self._widest)
        self._game.play(record, True)
        if record.was != standing:
            was, found = f"a stake that was {dollars(standing)}", dollars(record.was)
            self._report.add("outcome", number, was, found)
        if place in self._funding.on_credit:
            self._add("credits", number, self.credits.stake(place[0], record.stake - standing))
        self.dealer.review(place)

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
        self._table.limits = self._limits.get(self._shift.limits, self._widest)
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
            if not self.setup.credits.enabled:
                yield _NO_CREDITS, "a terminal's bet"
            yield from self.credits.stake(spot, stake - standing)

    def _cashier(self, record: Record, key_is_off: bool) -> Wrongs:
        spot, amount, terms = self._spot_of(record), amount_of(record), self.setup.credits
        found = f"a {kind_of(record)} of {dollars(amount)} at spot {spot}"
        if key_is_off and terms.key_over is not None and amount > terms.key_over:
            yield f"the supervisor for more than {dollars(terms.key_over)}", found
        if record.kind == commands.CASH_OUT:
            yield from self.credits.cash_out(spot, amount, key_is_off)
            return
        if not terms.enabled:
            yield _NO_CREDITS, found
        yield from self.credits.buy_in(spot, amount)

    def _spot_of(self, record: Record) -> int:
        if not 1 <= record.spot <= self.setup.spots:
            raise Refusal(f"this table has no spot {record.spot}")
        return record.spot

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
        wrongs = outcomes.differences(expected, found, self._game.seat_by_seat, self._config)
        self._add("outcome", number, wrongs)

    def _post(self, flagged: list[outcomes.Flagged]) -> None:
        for outcome, flags in flagged:
            self._meters.post(outcome)
            if flags & CREDIT:
                self.credits.post(outcome, flags)
        self.dealer.post([each for each in flagged if not each[1] & CREDIT])

    def _chips_staked(self, place: Place) -> int:
        return 0 if place in self._funding.on_credit else self._game.stake_at(place)


def _widest(sets: list[Limits]) -> Limits:
    """For when the set in force is unknown."""
    return {
        wager: (min(each[wager][0] for each in sets), max(each[wager][1] for each in sets))
        for wager in sets[0]
    }
