"""Compares readings with labels."""

from collections import Counter
from dataclasses import dataclass

from host_tools.dice.process import Reading

OUTCOMES = ("right", "wrong", "refused", "unreadable")


@dataclass(frozen=True)
class Mark:
    file: str
    labelled: list[int]
    reading: Reading

    @property
    def outcome(self) -> str:
        if self.reading.bad_file:
            return "unreadable"
        if self.reading.faces is None:
            return "refused"
        return "right" if self.reading.faces == self.labelled else "wrong"


def tally(marks: list[Mark]) -> dict[str, int]:
    return {outcome: sum(mark.outcome == outcome for mark in marks) for outcome in OUTCOMES}


def by_face(marks: list[Mark]) -> dict[int, dict[str, int]]:
    """What became of the dice labelled with each face. A refusal counts for each die in it."""
    counts = {face: dict.fromkeys(OUTCOMES[:3], 0) for face in range(1, 7)}
    for mark in marks:
        missed = Counter(mark.labelled) - Counter(mark.reading.faces or ())
        for face, dice in Counter(mark.labelled).items():
            if not mark.reading.bad_file:
                counts[face]["right"] += dice - missed[face]
                counts[face]["wrong" if mark.reading.faces else "refused"] += missed[face]
    return counts


def face_lines(marks: list[Mark]) -> list[str]:
    return [
        f"face {face}: {_shares(counts)}"
        for face, counts in by_face(marks).items()
        if any(counts.values())
    ]


def _shares(counts: dict[str, int]) -> str:
    return ", ".join(
        f"{count} {outcome} ({count / sum(counts.values()):.1%})"
        for outcome, count in counts.items()
        if count or outcome != "unreadable"
    )


def score_lines(marks: list[Mark]) -> list[str]:
    """Each photo that was not read right, each face, then the totals."""
    lines = [
        f"{mark.file}: labelled {' '.join(map(str, mark.labelled))}, "
        f"{'WRONG: read ' if mark.outcome == 'wrong' else ''}{mark.reading.in_words()}"
        for mark in marks
        if mark.outcome != "right"
    ]
    return [*lines, *face_lines(marks), f"{len(marks)} photos: {_shares(tally(marks))}"]


def score_json(marks: list[Mark]) -> dict[str, object]:
    misses = [
        {"file": mark.file, "outcome": mark.outcome, "labelled": mark.labelled}
        | mark.reading.as_json()
        for mark in marks
        if mark.outcome != "right"
    ]
    return {"photos": len(marks), **tally(marks), "by_face": by_face(marks), "misses": misses}
