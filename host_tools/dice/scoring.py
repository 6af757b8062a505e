"""Compares readings with labels."""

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


def score_lines(marks: list[Mark]) -> list[str]:
    """Each photo that was not read right, then the totals."""
    lines = [
        f"{mark.file}: labelled {' '.join(map(str, mark.labelled))}, "
        f"{'WRONG: read ' if mark.outcome == 'wrong' else ''}{mark.reading.in_words()}"
        for mark in marks
        if mark.outcome != "right"
    ]
    totals = [
        f"{count} {outcome} ({count / len(marks):.1%})"
        for outcome, count in tally(marks).items()
        if count or outcome != "unreadable"
    ]
    return [*lines, f"{len(marks)} photos: {', '.join(totals)}"]


def score_json(marks: list[Mark]) -> dict[str, object]:
    misses = [
        {"file": mark.file, "outcome": mark.outcome, "labelled": mark.labelled}
        | mark.reading.as_json()
        for mark in marks
        if mark.outcome != "right"
    ]
    return {"photos": len(marks), **tally(marks), "misses": misses}
