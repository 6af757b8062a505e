"""Which rolls, rounds and settlements still stand after voids.

The audit does not use this: it must find out for itself.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from firmware import commands, outcomes
from firmware.games.game import VOID_DEPTH
from firmware.outcomes import Outcome
from host_tools.journal.entries import Entry, Gap


@dataclass(slots=True)
class Fate:
    """One record, and what voids have made of it."""

    entry: Entry
    settlements: list[Outcome]  # those that stand; replaced, never changed, for other threads
    voided_by: int | None = None
    # Of a void:
    takes_back: int | None = None  # the roll or settle
    unmatched_reversals: int = 0  # those whose settlement was not found


class Standing:
    """Follows a journal as it grows. A void changes the fates that were given out before it."""

    def __init__(self) -> None:
        # Each roll or settle in a void's reach, with the surrenders of the round that it ended.
        self._voidable: deque[tuple[Fate, list[Fate]]] = deque(maxlen=VOID_DEPTH)
        self._surrenders: list[Fate] = []  # of the round under way
        self._before_gap: list[Fate] = []  # rolls that a void may still reach, or may not

    def take(self, entry: Entry) -> Fate:
        record = entry.record
        fate = Fate(entry, [each for each in record.outcomes if each.type == outcomes.SETTLEMENT])
        match record.kind:
            case commands.ROLL | commands.SETTLE:
                self._voidable.append((fate, self._surrenders))
                self._surrenders = []
                if len(self._voidable) == VOID_DEPTH:
                    self._before_gap = []
            case commands.SURRENDER:
                self._surrenders.append(fate)
            case commands.MISDEAL:
                self._surrenders = []
            case commands.VOID:
                self._void(fate)
            case commands.CONFIG | commands.CLOSE_TABLE:
                self._voidable.clear()
                self._surrenders, self._before_gap = [], []
        return fate

    def lose_track(self) -> None:
        """Records are missing, and may have held what the next void takes back."""
        rolls = [each for each, _ in self._voidable if each.entry.record.kind == commands.ROLL]
        self._before_gap = [*self._before_gap, *rolls][-VOID_DEPTH:]
        self._voidable.clear()
        self._surrenders = []

    def is_final(self, number: int) -> bool:
        """Whether this record is out of every later void's reach."""
        if self._before_gap:
            return number < self._before_gap[0].entry.number
        if self._voidable:
            oldest, _ = self._voidable[0]
            return number < oldest.entry.number
        return True

    def _void(self, void: Fate) -> None:
        if self._voidable:
            result, its_surrenders = self._voidable.pop()
            # The round under way is undone, and the one before it goes on.
            reached, self._surrenders = [result, *self._surrenders], its_surrenders
            void.takes_back = result.entry.number
            for each in reached:
                each.voided_by = void.entry.number
        else:
            # Which roll it takes back is unknown, but its reversals still name the money.
            reached = [each for each in self._before_gap if each.settlements][-1:]
        for outcome in void.entry.record.outcomes:
            if outcome.type == outcomes.REVERSAL:
                void.unmatched_reversals += not any(_strike(each, outcome) for each in reached)


def fates_of(timeline: Iterable[Entry | Gap]) -> Iterator[Fate | Gap]:
    """The same records and gaps in the same order, each held back until its fate is final."""
    standing = Standing()
    held: deque[tuple[int, Fate | Gap]] = deque()
    for item in timeline:
        if isinstance(item, Gap):
            standing.lose_track()
            held.append((item.first, item))
        else:
            held.append((item.number, standing.take(item)))
        while held:
            number, oldest = held[0]
            if not standing.is_final(number):
                break
            held.popleft()
            yield oldest
    yield from (item for _, item in held)


def _strike(fate: Fate, reversal: Outcome) -> bool:
    """Remove the settlement that it takes back, if that is here. Their flags may differ."""
    for each in fate.settlements:
        if each._replace(type=reversal.type, flags=reversal.flags) == reversal:
            fate.settlements = [other for other in fate.settlements if other is not each]
            return True
    return False
