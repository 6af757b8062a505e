"""Throws to be judged together, and what fair dice would give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

FACES = range(1, 7)
DICE_IN_A_THROW = (2, 3)


class Count(NamedTuple):
    """How often a face or a total came."""

    value: int
    observed: int
    expected: float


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

    def sevens(self) -> Count | None:
        """None for three dice, where a 7 decides nothing."""
        return Count(7, self.totals.count(7), self.rolls / 6) if self.dice == 2 else None
