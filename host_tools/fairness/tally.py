"""Gathers the throws that stand from journals, and counts what befell the others."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from firmware import commands
from firmware.devices.shaker.messages import NO_ANSWER, NOT_ARMED
from firmware.devices.shaker.read_refusals import BAD_REQUEST
from firmware.journal.records import Record
from host_tools.fairness.sample import FACES, Sample
from host_tools.journal.events import dice_of, dice_set_of, name_of, refusal_in_words
from host_tools.journal.standing import Fate

UNNAMED = "(unnamed)"
_UNSEEN = (BAD_REQUEST, NOT_ARMED, NO_ANSWER)  # the head never looked, so no face is the cause
_CALLS_OFF = (commands.NO_ROLL, commands.DRAW, commands.MISDEAL, commands.VOID)
_ENDS_A_THROW = (commands.ROLL, commands.SHAKE, commands.CONFIG, *_CALLS_OFF)


@dataclass
class Refused:
    """What became of the throws that the dice head refused."""

    keyed: int = 0
    thrown_again: int = 0
    voided: int = 0


@dataclass
class Handling:
    """How one table's throws came to count, or not to."""

    sources: Counter[str] = field(default_factory=Counter)  # of the throws that stand
    no_rolls: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    disagreements: int = 0
    voided: int = 0
    impossible: int = 0
    refused: Refused = field(default_factory=Refused)


class DiceTally:
    def __init__(self) -> None:
        self.handling: dict[str, Handling] = defaultdict(Handling)
        self._tables: dict[tuple[str, int], Sample] = {}
        self._sets: dict[tuple[str, int], dict[str, Sample]] = defaultdict(dict)

    def add(self, record: Record, table: str, dice_set: str, refusal: int | None) -> None:
        """`refusal` is the dice head's, 0 if it read the throw, and None if it had no say."""
        faces, handling = dice_of(record), self.handling[table]
        if not all(face in FACES for face in faces):
            handling.impossible += 1
            return
        handling.sources[name_of(commands.SOURCES, record.source)] += 1
        _, dice = key = table, len(faces)
        handling.refused.keyed += bool(refusal)
        if dice_set not in self._sets[key]:
            self._tables.setdefault(key, Sample(dice, table))
            self._sets[key][dice_set] = Sample(dice, table, dice_set)
        for sample in self._tables[key], self._sets[key][dice_set]:
            sample.add(faces)
            if refusal is not None and refusal not in _UNSEEN:
                (sample.keyed if refusal else sample.read).update(faces)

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
        self._refusal: int | None = None  # in the head's reading of the throw under way

    def take(self, fate: Fate, table: str, in_scope: bool) -> None:
        record = fate.entry.record
        if record.kind == commands.DICE_SET:
            self._dice_set = dice_set_of(record) or UNNAMED
        elif in_scope:
            self._count(fate, table)
        if record.kind == commands.READING and in_scope:
            self._refusal = record.refusal
        elif record.kind in _ENDS_A_THROW:
            self._refusal = None

    def lose_track(self) -> None:
        """After a gap, in which the dice may have been changed."""
        self._dice_set, self._refusal = UNNAMED, None

    def _count(self, fate: Fate, table: str) -> None:
        record, handling = fate.entry.record, self._tally.handling
        if self._refusal and record.kind in _CALLS_OFF:
            handling[table].refused.thrown_again += 1
        match record.kind:
            case commands.ROLL if fate.voided_by:
                handling[table].voided += 1
                handling[table].refused.voided += bool(self._refusal)
            case commands.ROLL | commands.SHAKE:
                # Asia Poker's void takes back a settle, and says nothing against the dice.
                refusal = 0 if record.source == commands.DICE_HEAD else self._refusal
                self._tally.add(record, table, self._dice_set, refusal)
            case commands.NO_ROLL:
                handling[table].no_rolls[name_of(commands.NO_ROLL_CAUSES, record.cause)] += 1
            case commands.READING if record.refusal:
                handling[table].refusals[refusal_in_words(record.refusal)] += 1
            case commands.DISAGREEMENT:
                handling[table].disagreements += 1
