"""Evaluates a file of hands, each under the heap lock, and writes one 32-bit result for each.

Arguments: the hands' file (a byte a card), the cards in a hand, the wheel, and the results' file.
Seven cards get their bonus level, and fewer their score.
"""

import json
import struct
import sys

import micropython

from firmware.games.asia.bonus import BonusEvaluator
from firmware.games.asia.ranking import score

# Hands lie side by side, so that an evaluator which strays outside its own gives a wrong result.
HANDS_AT_ONCE = 7


def main(hands_path, size, wheel, results_path):
    size, wheel_second = int(size), wheel == "second"
    evaluator = BonusEvaluator()
    cards = bytearray(size * HANDS_AT_ONCE)
    count = 0
    with open(hands_path, "rb") as hands, open(results_path, "wb") as results:
        while length := hands.readinto(cards):
            for start in range(0, length, size):
                micropython.heap_lock()
                if size == 7:
                    result = evaluator.level(cards, start)
                else:
                    result = score(cards, start, size, wheel_second)
                micropython.heap_unlock()
                results.write(struct.pack("i", result))
                count += 1
    json.dump(count, sys.stderr)


main(*sys.argv[1:])
