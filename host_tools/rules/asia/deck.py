"""The 52 natural cards, as ranks and suits."""

from collections.abc import Iterable
from typing import NamedTuple

from firmware.cards import JOKER, SUITS

ACE = 14
RANKS = range(2, ACE + 1)


class Card(NamedTuple):
    rank: int
    suit: str


# In the journal's order, so that a card's number is its place here. The joker comes after them.
DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)


def naturals(numbers: Iterable[int]) -> list[Card]:
    """The cards with these journal numbers, leaving out the joker."""
    return [DECK[number] for number in numbers if number != JOKER]


def runs(length: int) -> list[frozenset[int]]:
    """The ranks of each straight of this length, lowest first. The ace plays at either end."""
    ladder = [ACE, *RANKS]
    return [frozenset(ladder[low : low + length]) for low in range(len(ladder) - length + 1)]
