"""Follows the dealer's work: by bounds in records of version 1, and by moves from then on."""

from collections.abc import Callable
from contextlib import suppress

from firmware import commands
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.journal.records import Record
from firmware.outcomes import HAND_BACK, HELD, PUT_UP
from host_tools.audit import payouts
from host_tools.audit.chips import Chips, Count, Move
from host_tools.audit.findings import Report, Wrong, Wrongs
from host_tools.audit.old_payouts import Business, OldPayouts
from host_tools.audit.outcomes import Flagged
from host_tools.audit.places import Place, place_in_words
from host_tools.audit.shapes import Places, Setup
from host_tools.rules import Refusal

HAND_OVERS = (commands.CLEAR, commands.PAID, commands.MOVED)

# The counts of chips, or under version 1 the unfinished business.
Book = tuple[list[tuple[Place, Count]], list[tuple[Place, Business]]]


class Dealer:
    """A method that takes a record raises Refusal if that names a slot which the table lacks."""

    def __init__(
        self, setup: Setup, live_stake: Callable[[Place], int], losers_first: bool, version: int
    ) -> None:
        self._wagers = len(setup.wagers)
        self._places = Places(setup)
        self._live_stake = live_stake
        self._losers_first = losers_first
        self._book: Chips | OldPayouts = OldPayouts() if version == 1 else self._new_count()

    def book(self) -> Book:
        if isinstance(self._book, Chips):
            return list(self._book.counts.items()), []
        return [], list(self._book.open.items())

    def resume(self, book: Book) -> None:
        counts, unfinished = book
        if isinstance(self._book, OldPayouts):
            self._book.open.update(unfinished)
        else:
            self._book.counts = dict(counts)

    def doubt_all(self) -> None:
        if isinstance(self._book, OldPayouts):
            self._book.in_doubt.update(self._places.values())
        else:
            self._book.counts.clear()

    def upgrade(self, number: int, report: Report) -> None:
        """Start to count moves, if that has not begun."""
        if isinstance(self._book, Chips):
            return
        unfinished = self._book.unfinished()
        self._book = self._new_count()
        for place in unfinished:
            self._book.doubt(place)
        if unfinished:
            report.note(
                f"Moves of chips are recorded from record {number}. Those at "
                f"{', '.join(map(place_in_words, unfinished))} are not proven until the table "
                "first says that nothing is due there."
            )

    def any_due(self) -> bool:
        return self._book.any_due()

    def post(self, outcomes: list[Flagged]) -> None:
        """A record's outcomes in chips."""
        for outcome, flags in outcomes:
            self._book.post(outcome, bool(flags & HELD))
        if isinstance(self._book, Chips):
            for outcome, _ in outcomes:
                self._book.review((outcome.spot, outcome.wager))

    def doubt(self, place: Place) -> None:
        """After a finding of another check, which would only be repeated here."""
        if isinstance(self._book, Chips):
            self._book.doubt(place)

    def doubt_moves(self, record: Record) -> None:
        for move in record.moves:
            with suppress(Refusal):
                self.doubt(self._places[move.slot])

    def bet(self, record: Record, place: Place, more: int) -> Wrong | None:
        """`more` is the change of the stake in chips."""
        if not isinstance(self._book, Chips):
            return None
        if self._book.stake(place, more):
            self._book.doubt(place)
            return "the corrected stake put up first", f"a lower bet at {place_in_words(place)}"
        way = PUT_UP if more > 0 else HAND_BACK
        if record.moves == ([(way, record.fields[0], abs(more))] if more else []):
            return None
        own = [Move(way, place, abs(more))] if more else []
        return payouts.wrong_bet(self._book, own, self._moves(record))

    def review(self, place: Place) -> None:
        """After a change of its live stake that moved no chips."""
        if isinstance(self._book, Chips):
            self._book.review(place)

    def write_off(self, record: Record) -> Wrongs:
        if not isinstance(self._book, Chips):
            raise Refusal("version 1 has no such command")
        return payouts.check_write_off(self._book, record.spot, self._moves(record))

    def stray_moves(self, record: Record) -> Wrongs:
        if isinstance(self._book, Chips):
            yield from payouts.check_no_moves(self._book, record, self._moves(record))

    def confirm(self, record: Record, key_is_off: bool) -> Wrongs:
        book, moves = self._book, self._moves(record)
        if isinstance(book, OldPayouts):
            yield from self._confirm_old(book, record, key_is_off)
        elif record.kind == commands.CLEAR:
            yield from payouts.check_clear(book, moves)
        else:
            place = self._places[record.slot]
            yield from payouts.check_order(book, moves, self._losers_first, key_is_off)
            yield from payouts.check_hand_over(book, record, place, moves)

    def differences(self, due: list[int] | None) -> Wrongs:
        """Against a statement. One from before tables recorded moves does not say what is due."""
        if due is None or isinstance(self._book, OldPayouts):
            return
        if len(due) != self._wagers:
            yield f"what is due on {self._wagers} wagers", f"that on {len(due)}"
            return
        for slot, place in self._places.items():
            if not due[slot >> SPOT_BITS] >> (slot & SPOT_MASK) & 1:
                yield from self._book.call_square(place)

    def _confirm_old(self, book: OldPayouts, record: Record, key_is_off: bool) -> Wrongs:
        if record.kind == commands.MOVED:
            raise Refusal("version 1 has no such command")
        if record.kind == commands.CLEAR:
            book.clear()
        else:
            place = self._places[record.slot]
            yield from book.pay(place, record.handed_over(), self._losers_first, key_is_off)

    def _moves(self, record: Record) -> list[Move]:
        return [Move(way, self._places[slot], cents) for way, slot, cents in record.moves]

    def _new_count(self) -> Chips:
        return Chips(self._places.values(), self._live_stake)
