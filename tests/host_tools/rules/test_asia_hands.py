from itertools import pairwise

import pytest

from firmware.cards import BONUS_CLASSES
from host_tools.rules.asia import describe_setting
from host_tools.rules.asia.bonus import bonus_level
from host_tools.rules.asia.ranking import strength
from tests.support.asia_cards import cards_of


def rank(text, wheel="lowest"):
    return strength(cards_of(text), wheel)


def test_hands_of_any_size_fall_in_one_order():
    best_first = [
        "Ac Ad Ah Jk", "2c 2d 2h 2s", "As Ks Qs Js", "5s 4s 3s 2s", "As 2s 3s 4s", "As Ks Qs 9s",
        "6s 4s 3s 2s", "Ac Ks Qs Js", "5c 4s 3s 2s", "Ac 2s 3s 4s", "2c 2d 2h 3s", "Ac Ad Kc Kd",
        "3c 3d 2c 2d", "Ac Ad 3c 2d", "Ac Ad", "Kc Kd Ac Qd", "2c 2d", "Ac Kd 3c 2d", "Ac Kd",
        "Ac Qd Jc Td", "Ac 2d", "Ac", "Kc Qc", "2c",
    ]  # fmt: skip
    for better, worse in pairwise(best_first):
        assert rank(better) > rank(worse), (better, worse)


def test_the_wheel_can_rank_second():
    top, wheel, third = (
        rank(text, "second") for text in ("Ac Ks Qs Js", "Ac 2s 3s 4s", "Kc Qs Js Ts")
    )
    assert top > wheel > third


@pytest.mark.parametrize(
    ("with_joker", "natural", "wheel"),
    [
        ("Jk", "As", "lowest"),
        ("Jk Kd", "As Kd", "lowest"),
        ("Jk Ad", "As Ad", "lowest"),
        ("Jk Kd Kc Ks", "As Kd Kc Ks", "lowest"),
        ("Jk 9d 5d 2d", "Ad 9d 5d 2d", "lowest"),
        ("Jk Ad Kd 2d", "Qd Ad Kd 2d", "lowest"),
        ("Jk 9d 8d 6d", "7d 9d 8d 6d", "lowest"),
        ("Jk 2c 3d 4h", "5s 2c 3d 4h", "lowest"),
        ("Jk 2c 3d 4h", "As 2c 3d 4h", "second"),
    ],
)
def test_what_the_joker_stands_for(with_joker, natural, wheel):
    assert rank(with_joker, wheel) == rank(natural, wheel)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("8s 8h 8d 8c As Ah Jk", "four-eights-and-trips"),
        ("8s 8h 8d 8c Ks Kh Jk", "four-of-a-kind"),
        ("As Ah Ad Ac Jk 8s 8h", "five-aces"),
        ("9s Ts Js Qs Ks Jk 2d", "royal-flush"),
        ("As 2s 3s 4s 5s Jk 9d", "natural-straight-flush"),
        ("As 2s 3s 4s Jk 9d 9c", "joker-straight-flush"),
        ("9s 8s 7s 6s 4s 3d 2d", "nine-high"),
        ("As Jk Ks Kh Kd 2c 7c", "full-house"),
        ("2s 6s 9s Qs Jk Qh Qd", "flush"),
        ("5s 5h 5d 6c 7c 8d 9d", "three-of-a-kind"),
        ("9s 8s 7d 6d 4c 3c Jk", "straight"),
        ("Qs Kh Ad 2c 3c 7d 7h", "none"),
    ],
)
def test_the_best_bonus_class_counts(cards, name):
    assert BONUS_CLASSES[bonus_level(cards_of(cards))] == name


@pytest.mark.parametrize(
    ("cards", "foul"),
    [
        ("9c 9d 3h 2s / 9h 9s / Ac", False),
        ("3c 7d 6h 4d / 5s 5h / 2d", True),
        ("9c 9d 3h 2s / Kh Qs / Jk", True),
    ],
)
def test_a_setting_out_of_order_is_foul(cards, foul):
    assert describe_setting(cards_of(cards), "lowest").foul == foul
