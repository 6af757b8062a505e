"""Gathers the throws that stand from journals, and counts what befell the others."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from firmware import commands
from firmware.journal.records import Record
from host_tools.fairness.sample import FACES, Sample
from host_tools.journal.events import dice_of, dice_set_of, name_of, refusal_in_words
from host_tools.journal.standing import Fate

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

    def add(self, record: Record, table: str, dice_set: str) -> None:
        faces, handling = dice_of(record), self.handling[table]
        if not all(face in FACES for face in faces):
            handling.impossible += 1
            return
        handling.sources[name_of(commands.SOURCES, record.source)] += 1
        _, dice = key = table, len(faces)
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
    """Counts one journal's throws, each under the set of dice then in use."""

    def __init__(self, tally: DiceTally) -> None:
        self._tally = tally
        self._dice_set = UNNAMED

    def take(self, fate: Fate, table: str, in_scope: bool) -> None:
        if fate.entry.record.kind == commands.DICE_SET:
            self._dice_set = dice_set_of(fate.entry.record) or UNNAMED
        elif in_scope:
            self._count(fate, table)

    def lose_track(self) -> None:
        """After a gap, in which the dice may have been changed."""
        self._dice_set = UNNAMED

    def _count(self, fate: Fate, table: str) -> None:
        record, handling = fate.entry.record, self._tally.handling
        match record.kind:
            case commands.ROLL if fate.voided_by:
                handling[table].voided += 1
            case commands.ROLL | commands.SHAKE:
                # Asia Poker's void takes back a settle, and says nothing against the dice.
                self._tally.add(record, table, self._dice_set)
            case commands.NO_ROLL:
                handling[table].no_rolls[name_of(commands.NO_ROLL_CAUSES, record.cause)] += 1
            case commands.READING if record.refusal:
                handling[table].refusals[refusal_in_words(record.refusal)] += 1
            case commands.DISAGREEMENT:
                handling[table].disagreements += 1
