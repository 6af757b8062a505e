"""Gathers the throws that stand from journals, and counts what befell the others."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from firmware import commands
from host_tools.fairness.sample import FACES, Sample
from host_tools.journal.events import dice_set_of, name_of, refusal_in_words
from host_tools.rules.craps.table import VOID_DEPTH
from host_tools.store.timeline import Entry

UNNAMED = "(unnamed)"


@dataclass
class Handling:
    """How one table's throws came to count, or not to."""

    sources: Counter[str] = field(default_factory=Counter)  # of the throws that stand
    no_rolls: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    disagreements: int = 0
    voided: int = 0
    impossible: int = 0


class DiceTally:
    def __init__(self) -> None:
        self.handling: dict[str, Handling] = defaultdict(Handling)
        self._tables: dict[tuple[str, int], Sample] = {}
        self._sets: dict[tuple[str, int], dict[str, Sample]] = defaultdict(dict)

    def add(self, entry: Entry, dice_set: str) -> None:
        faces, handling = entry.record.fields, self.handling[entry.table]
        if not all(face in FACES for face in faces):
            handling.impossible += 1
            return
        handling.sources[name_of(commands.SOURCES, entry.record.source)] += 1
        table, dice = key = entry.table, len(faces)
        self._tables.setdefault(key, Sample(dice, table)).add(faces)
        self._sets[key].setdefault(dice_set, Sample(dice, table, dice_set)).add(faces)

    def samples(self) -> list[Sample]:
        """Each table and then its sets. With only one set they are one sample, tested once."""
        samples = []
        for key, whole in sorted(self._tables.items()):
            sets = self._sets[key]
            if len(sets) > 1 or UNNAMED in sets:
                samples.append(whole)
            if list(sets) != [UNNAMED]:
                samples += sets.values()
        return samples


class JournalDice:
    """Holds one journal's rolls back until no void can reach them."""

    def __init__(self, tally: DiceTally) -> None:
        self._tally = tally
        self._dice_set = UNNAMED
        self._held: deque[tuple[Entry, str, bool]] = deque()

    def take(self, entry: Entry, in_scope: bool) -> None:
        match entry.record.kind:
            case commands.DICE_SET:
                self._dice_set = dice_set_of(entry.record) or UNNAMED
            case commands.ROLL:
                self._held.append((entry, self._dice_set, in_scope))
                self.release(keep=VOID_DEPTH)
            case commands.VOID if self._held:
                roll, _, was_in_scope = self._held.pop()
                if was_in_scope:
                    self._tally.handling[roll.table].voided += 1
            case _ if in_scope:
                self._count(entry)

    def release(self, keep: int = 0) -> None:
        while len(self._held) > keep:
            entry, dice_set, in_scope = self._held.popleft()
            if in_scope:
                self._tally.add(entry, dice_set)

    def lose_track(self) -> None:
        """After a gap, in which the dice may have been changed."""
        self.release()
        self._dice_set = UNNAMED

    def _count(self, entry: Entry) -> None:
        handling = self._tally.handling
        match entry.record.kind, entry.record.fields:
            case commands.SHAKE, _:
                # Asia Poker's void takes back a settle, and says nothing against the dice.
                self._tally.add(entry, self._dice_set)
            case commands.NO_ROLL, [cause]:
                handling[entry.table].no_rolls[name_of(commands.NO_ROLL_CAUSES, cause)] += 1
            case commands.READING, [refusal, *_] if refusal:
                handling[entry.table].refusals[refusal_in_words(refusal)] += 1
            case commands.DISAGREEMENT, _:
                handling[entry.table].disagreements += 1
