"""Holds one journal's settlements back until no void can reach them, and finds which overlap."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from firmware import commands, outcomes
from firmware.commands import SPOT_BITS
from host_tools.journal.rounds import Rounds
from host_tools.rules.craps.table import VOID_DEPTH
from host_tools.store.timeline import Entry


class Settlement(NamedTuple):
    slot: int
    level: int
    stake: int
    returned: int
    flags: int


@dataclass
class Batch:
    """The settlements of one record that still stand."""

    entry: Entry
    settlements: list[Settlement]
    still_live: set[int]  # the wagers, by place in the configuration, that rode on past it

    def strike(self, reversal: Settlement) -> bool:
        """Remove the settlement that it takes back, if that is here. Their flags may differ."""
        match = next((each for each in self.settlements if each[:-1] == reversal[:-1]), None)
        if match:
            self.settlements.remove(match)
        return match is not None


class Netting:
    """For dice, where a void takes back one roll and wagers ride on past others' settlements."""

    def __init__(self) -> None:
        self.unmatched_reversals = 0
        self._held: deque[Batch] = deque()
        self._live: defaultdict[int, set[int]] = defaultdict(set)

    def take(self, entry: Entry) -> Iterator[Batch]:
        """Yields each earlier batch that has now become final."""
        record = entry.record
        if record.kind == commands.BET:
            self._set_live(record.fields[0], record.fields[1] > 0)

        rows = [(row[0], Settlement(*row[1:])) for row in record.outcomes]
        # Reversals go last: a void can refund a new wager at the slot where it revives an old one.
        for type_, row in sorted(rows, key=lambda each: each[0] == outcomes.REVERSAL):
            self._set_live(row.slot, type_ == outcomes.REVERSAL)
            if type_ == outcomes.REVERSAL:
                self._reverse(row)

        if settled := [row for type_, row in rows if type_ == outcomes.SETTLEMENT]:
            live = {wager for wager, slots in self._live.items() if slots}
            self._held.append(Batch(entry, settled, live))
            if len(self._held) > VOID_DEPTH:
                yield self._held.popleft()

    def lose_track(self) -> None:
        """After a gap, which may have settled any of them."""
        self._live.clear()

    def drain(self) -> Iterator[Batch]:
        while self._held:
            yield self._held.popleft()

    def _set_live(self, slot: int, live: bool) -> None:
        slots = self._live[slot >> SPOT_BITS]
        if live:
            slots.add(slot)
        else:
            slots.discard(slot)

    def _reverse(self, reversal: Settlement) -> None:
        # Voids go back in order, so only the latest batch can hold it.
        if not self._held or not self._held[-1].strike(reversal):
            self.unmatched_reversals += 1
        elif not self._held[-1].settlements:
            self._held.pop()


class RoundNetting:
    """For cards, where a void takes back a settle and some surrenders, and no wager rides on."""

    def __init__(self) -> None:
        self.unmatched_reversals = 0
        self._held: deque[Batch] = deque()
        self._rounds: Rounds[Batch] = Rounds()

    def take(self, entry: Entry) -> Iterator[Batch]:
        """Yields each batch that has now become final."""
        batch = Batch(entry, [], set())
        voided = self._rounds.take(entry.record.kind, batch)
        for type_, *row in entry.record.outcomes:
            if type_ == outcomes.SETTLEMENT:
                batch.settlements.append(Settlement(*row))
            elif type_ == outcomes.REVERSAL:
                reversal = Settlement(*row)
                self.unmatched_reversals += not any(each.strike(reversal) for each in voided)
        if batch.settlements:
            self._held.append(batch)
        oldest = self._rounds.oldest() or batch
        while self._held and self._held[0].entry.number < oldest.entry.number:
            yield self._held.popleft()

    def lose_track(self) -> None:
        """After a gap, which may have held the settle that a void takes back."""
        self._rounds = Rounds()

    def drain(self) -> Iterator[Batch]:
        while self._held:
            yield self._held.popleft()
