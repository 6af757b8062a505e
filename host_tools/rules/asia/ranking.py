"""Ranks a high, medium or low hand: four cards, two or one."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from firmware.cards import JOKER
from host_tools.rules.asia.deck import ACE, DECK, Card, naturals, runs

WHEELS = ("lowest", "second")

_STRAIGHTS = runs(4)
_WHEEL = {ACE, 2, 3, 4}
_PLAIN_ACE = Card(ACE, "no suit")


class HandClass(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    STRAIGHT_FLUSH = 6
    FOUR_OF_A_KIND = 7

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


_JOKER_COMPLETES = {HandClass.STRAIGHT, HandClass.FLUSH, HandClass.STRAIGHT_FLUSH}
_BY_REPEATS: dict[tuple[int, ...], HandClass] = {
    (): HandClass.HIGH_CARD,
    (2,): HandClass.PAIR,
    (2, 2): HandClass.TWO_PAIR,
    (3,): HandClass.THREE_OF_A_KIND,
    (4,): HandClass.FOUR_OF_A_KIND,
}


class Strength(NamedTuple):
    """Tuples compare just as hands do: by class, then card by card, then the longer wins."""

    hand_class: HandClass
    ranks: tuple[int, ...]  # the most repeated first, then the highest


def strength(numbers: Sequence[int], wheel: str) -> Strength:
    """The best that these cards can be, trying every card that the joker may stand for."""
    cards = naturals(numbers)
    if JOKER not in numbers:
        return _natural_strength(cards, wheel)
    as_ace = _natural_strength([*cards, _PLAIN_ACE], wheel)
    as_others = (_natural_strength([*cards, card], wheel) for card in DECK if card not in cards)
    return max([as_ace, *(each for each in as_others if each.hand_class in _JOKER_COMPLETES)])


def _natural_strength(cards: Sequence[Card], wheel: str) -> Strength:
    counts = Counter(card.rank for card in cards)
    ranks = tuple(sorted(counts.elements(), key=lambda rank: (counts[rank], rank), reverse=True))
    is_straight = set(ranks) in _STRAIGHTS
    is_flush = len(cards) == 4 and len({card.suit for card in cards}) == 1

    # Left as A-4-3-2, the wheel falls between A-K-Q-J and K-Q-J-T, which is "second".
    if set(ranks) == _WHEEL and wheel == "lowest":
        ranks = (4, 3, 2, 1)

    if is_straight and is_flush:
        return Strength(HandClass.STRAIGHT_FLUSH, ranks)
    if is_flush:
        return Strength(HandClass.FLUSH, ranks)
    if is_straight:
        return Strength(HandClass.STRAIGHT, ranks)
    return Strength(_BY_REPEATS[tuple(count for count in counts.values() if count > 1)], ranks)
