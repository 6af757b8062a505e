"""The firmware's evaluators, on MicroPython and under its heap lock, against the host's."""

import json
import random
from array import array
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from pathlib import Path

import pytest

from firmware.cards import BONUS_CLASSES, JOKER, card_name
from host_tools.rules.asia.bonus import bonus_level
from host_tools.rules.asia.ranking import WHEELS, HandClass, strength
from tests.support.asia_scripts import DECK, FILED_COUNTS, rich_deal
from tests.support.micropython import run_on_micropython

PROGRAMS = Path(__file__).parent / "on_micropython"
PICO_SMALL_INT_LIMIT = 2**30


def evaluate(folder, hands, wheel="lowest"):
    source, results = folder / "hands", folder / "results"
    source.write_bytes(b"".join(map(bytes, hands)))
    count = run_on_micropython(PROGRAMS / "evaluate.py", source, len(hands[0]), wheel, results)
    assert count == len(hands)
    return array("i", results.read_bytes())


def named(hand):
    return " ".join(map(card_name, hand))


def assert_ordered_alike(folder, high_hands, wheel):
    """Holds these four-card hands, and all of two cards and one, in a single order."""
    generator = random.Random(wheel)
    scored = []
    for hands in (high_hands, combinations(DECK, 2), combinations(DECK, 1)):
        shuffled = [generator.sample(hand, len(hand)) for hand in hands]
        for hand, score in zip(shuffled, evaluate(folder, shuffled, wheel), strict=True):
            scored.append((strength(hand, wheel), score, hand))
    scored.sort()

    for (weaker, low, first), (stronger, high, second) in pairwise(scored):
        agree = low == high if weaker == stronger else low < high
        assert agree, f"{named(first)} scores {low}, and {named(second)} scores {high}"
    assert {each.hand_class for each, _, _ in scored} == set(HandClass)
    assert all(abs(score) < PICO_SMALL_INT_LIMIT for _, score, _ in scored)


@pytest.mark.parametrize("wheel", WHEELS)
def test_a_sample_of_hands_is_ordered_alike(tmp_path, wheel):
    generator = random.Random(1)
    hands = [rich_deal(generator)[:4] for _ in range(4000)]
    assert_ordered_alike(tmp_path, hands, wheel)


@pytest.mark.full
@pytest.mark.parametrize("wheel", WHEELS)
def test_every_hand_is_ordered_alike(tmp_path, wheel):
    hands = list(combinations(DECK, 4))
    assert len(hands) == 292_825
    assert_ordered_alike(tmp_path, hands, wheel)


def test_a_sample_of_deals_gets_the_same_bonus_class(tmp_path):
    generator = random.Random(1)
    deals = [rich_deal(generator) for _ in range(8000)]
    levels = evaluate(tmp_path, deals)

    for deal, level in zip(deals, levels, strict=True):
        assert BONUS_CLASSES[level] == BONUS_CLASSES[bonus_level(deal)], named(deal)
    assert set(levels) == set(range(len(BONUS_CLASSES)))
    assert sum(JOKER in deal for deal in deals) > len(deals) / 3


def count_bonuses(folder, shapes):
    path = folder / "shapes.json"
    path.write_text(json.dumps(shapes))
    return run_on_micropython(PROGRAMS / "bonus_counts.py", path, timeout=3600)


def test_the_grouping_weighs_each_hand_once(tmp_path):
    # A shape, and the ways to share its lengths among the four suits.
    for shape, ways in (((0, 0, 0, 7), 4), ((0, 0, 3, 3), 6)):
        hands = ways * prod(comb(13, length) for length in shape)
        assert sum(count_bonuses(tmp_path, [shape])) == hands


@pytest.mark.full
def test_every_deal_gives_the_filed_counts(tmp_path):
    shapes = [each for each in combinations_with_replacement(range(8), 4) if sum(each) in (6, 7)]
    counts = count_bonuses(tmp_path, shapes)

    assert tuple(counts) == FILED_COUNTS
    assert sum(counts) == comb(53, 7)
