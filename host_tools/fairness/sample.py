"""Throws to be judged together, and what fair dice would give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

FACES = range(1, 7)


class Count(NamedTuple):
    """How often a face or a total came."""

    value: int
    observed: int
    expected: float


def dice_in_number(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"


@cache
def chances_of_totals(dice: int) -> dict[int, float]:
    ways = Counter(map(sum, product(FACES, repeat=dice)))
    return {total: count / 6**dice for total, count in sorted(ways.items())}


@dataclass
class Sample:
    """It takes one byte a throw."""

    dice: int
    table: str | None = None  # None for a plain list
    dice_set: str | None = None  # None for all of a table's throws
    faces: Counter[int] = field(default_factory=Counter)
    totals: bytearray = field(default_factory=bytearray)  # in the order thrown
    # Of the faces, those that a dice head read, and those keyed after it had refused the throw.
    read: Counter[int] = field(default_factory=Counter)
    keyed: Counter[int] = field(default_factory=Counter)
    # The headings of a list.
    columns: Sequence[str] = ()
    columns_left_out: Sequence[str] = ()

    def add(self, faces: Sequence[int]) -> None:
        self.faces.update(faces)
        self.totals.append(sum(faces))

    @property
    def rolls(self) -> int:
        return len(self.totals)

    def face_counts(self) -> list[Count]:
        return [Count(face, self.faces[face], self.rolls * self.dice / 6) for face in FACES]

    def total_counts(self) -> list[Count]:
        return [
            Count(total, self.totals.count(total), self.rolls * chance)
            for total, chance in chances_of_totals(self.dice).items()
        ]

    def keyed_counts(self) -> list[Count]:
        """Each is expected in its share of all that the head saw, so loaded dice are no lean."""
        seen = self.read + self.keyed
        refused = self.keyed.total() / (seen.total() or 1)
        return [Count(face, self.keyed[face], seen[face] * refused) for face in FACES]

    def sevens(self) -> Count | None:
        """Only of pairs: other throws are never paired up."""
        return Count(7, self.totals.count(7), self.rolls / 6) if self.dice == 2 else None
