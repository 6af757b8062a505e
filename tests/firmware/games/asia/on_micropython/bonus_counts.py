"""Counts the bonus classes over every seven-card hand, for the suit lengths that it is given.

Argument: a JSON file of shapes, each four suit lengths in rising order. A shape of six cards
takes the joker too.

Hands are grouped only if renaming the suits turns one into the other, which no rule of the game can
tell apart. The names given to the suits keep changing, so an evaluator that favours one is caught.
"""

import json
import sys

from firmware.cards import BONUS_CLASSES, JOKER
from firmware.games.asia.bonus import BonusEvaluator
from tests.support.on_micropython.arguments import read_json

SUITS = range(4)
NAMINGS = [
    (a, b, c, 6 - a - b - c) for a in SUITS for b in SUITS for c in SUITS if len({a, b, c}) == 3
]


def holdings(length, lowest=0):
    """Each choice of `length` clubs."""
    if not length:
        yield b""
        return
    for rank in range(lowest, 13):
        for rest in holdings(length - 1, rank + 1):
            yield bytes([4 * rank]) + rest


def group_size(suits):
    """How many different hands the 24 namings make, given that equal holdings lie side by side."""
    size, run = 24, 1
    for suit in range(1, 4):
        run = run + 1 if suits[suit] == suits[suit - 1] else 1
        size //= run
    return size


def short_suits(shape, choices):
    """Each choice of three suits, with the place of the third. Equal lengths come in one order."""
    for i, first in enumerate(choices[0]):
        for j in range(i if shape[1] == shape[0] else 0, len(choices[1])):
            for k in range(j if shape[2] == shape[1] else 0, len(choices[2])):
                yield (first, choices[1][j], choices[2][k]), k


def count(shape, counts):
    level = BonusEvaluator().level
    choices = [list(holdings(length)) for length in shape]
    cards = bytearray([JOKER] * 7)
    for turn, (short, third) in enumerate(short_suits(shape, choices)):
        naming = NAMINGS[turn % 24]
        dealt = [card + naming[suit] for suit in range(3) for card in short[suit]]
        cards[: len(dealt)] = bytes(dealt)
        last_suit, first_place, usual_size = naming[3], len(dealt), group_size(short + (None,))
        for longest in choices[3][third if shape[3] == shape[2] else 0 :]:
            place = first_place
            for card in longest:
                cards[place] = card + last_suit
                place += 1
            size = group_size(short + (longest,)) if longest == short[2] else usual_size
            counts[level(cards, 0)] += size


def main(shapes):
    counts = [0] * len(BONUS_CLASSES)
    for shape in read_json(shapes):
        count(shape, counts)
    json.dump(counts, sys.stderr)


main(*sys.argv[1:])
