from copy import deepcopy

import pytest

from firmware.cards import DEALER
from host_tools.rules import Outcome, Refusal, table_for
from host_tools.rules.asia.bonus import LEVELS
from host_tools.rules.asia.terms import BONUS, MAIN
from tests.support.asia_cards import cards_of
from tests.support.asia_scripts import asia_config

EIGHTS = cards_of("8s 8h 8d 8c / As Ah / Jk")
ONE_WIN_ONE_COPY = cards_of("Kh Kd 4s 2s / Qh Jd / 9h")
FOUL_STRAIGHT = cards_of("3c 7d 6h 4d / 5s 5h / 2d")
DEALERS = cards_of("Ts Th 6c 3d / Qs Jc / Tc")


@pytest.fixture
def dealt():
    """Seats 1 and 2 have both wagers, and seat 3 the main one."""
    table = table_for(asia_config(max_win=5_000_000))
    for seat in (3, 2, 1):
        table.bet(seat, MAIN, 1000)
    for seat in (1, 2):
        table.bet(seat, BONUS, 2500)
    table.shake(6, 5, 3)
    return table


def brief(outcomes):
    return [(each.spot, each.wager, each.level, each.returned, each.declared) for each in outcomes]


def test_cards_settle_seat_by_seat_with_the_win_capped(dealt):
    for seat, cards in enumerate([DEALERS, EIGHTS, FOUL_STRAIGHT, ONE_WIN_ONE_COPY]):
        dealt.hand(seat, cards)
    assert dealt.start == 6
    assert brief(dealt.settle()) == [
        (1, MAIN, 3, 2000, False),
        (1, BONUS, LEVELS["four-eights-and-trips"], 5_002_500, False),
        (2, MAIN, 0, 0, False),
        (2, BONUS, LEVELS["straight"], 7500, False),
        (3, MAIN, 1, 0, False),
    ]
    assert (dealt.wagers, dealt.betting_closed, dealt.start) == ({}, False, None)


def test_only_what_cards_do_not_prove_is_marked_declared(dealt):
    dealt.hand(1, EIGHTS)
    dealt.declare(1, True, LEVELS["four-eights-and-trips"], key_on=True)
    dealt.declare(2, False, LEVELS["flush"], key_on=False)
    dealt.surrender(3)
    assert brief(dealt.settle()) == [
        (1, MAIN, 2, 2000, True),
        (1, BONUS, LEVELS["four-eights-and-trips"], 5_002_500, False),
        (2, MAIN, 0, 0, True),
        (2, BONUS, LEVELS["flush"], 12_500, True),
    ]


@pytest.mark.parametrize(
    ("command", "arguments", "reason"),
    [
        ("bet", (4, MAIN, 1000), "closed"),
        ("draw", (3,), "already"),
        ("hand", (3, EIGHTS), "8s has already"),
        ("hand", (4, DEALERS), "no standing"),
        ("hand", (DEALER, cards_of("2c 3h 4c 9c / Kc Ks / Qc")), "foul"),
        ("surrender", (2,), "bonus"),
        ("declare", (3, True, LEVELS["flush"], True), "no bonus"),
        ("declare", (2, True, LEVELS["nine-high"], True), "seven cards"),
        ("declare", (1, True, LEVELS["four-eights-and-trips"], False), "key"),
        ("declare", (1, True, LEVELS["flush"], True), "make four-eights"),
        ("settle", (), "dealer's hand"),
        ("void", (), "no round"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(dealt, command, arguments, reason):
    dealt.hand(1, EIGHTS)
    before = deepcopy(dealt.round)
    with pytest.raises(Refusal, match=reason):
        getattr(dealt, command)(*arguments)
    assert dealt.round == before


def test_cards_that_contradict_a_declaration_hold_up_the_round(dealt):
    dealt.hand(1, EIGHTS)
    dealt.declare(1, False, LEVELS["four-eights-and-trips"], key_on=True)
    dealt.hand(DEALER, DEALERS)
    with pytest.raises(Refusal, match="contradict"):
        dealt.settle()


def test_a_bonus_stands_only_beside_a_main_wager():
    table = table_for(asia_config())
    with pytest.raises(Refusal, match="main wager"):
        table.bet(1, BONUS, 500)
    table.bet(1, MAIN, 1000)
    table.bet(1, BONUS, 500)
    assert table.bet(1, MAIN, 0) == [Outcome("refund", 1, BONUS, 500, 0, 500)]
    assert not table.wagers


def test_a_misdeal_leaves_a_surrender_settled(dealt):
    dealt.surrender(3)
    refunded = [(each.spot, each.wager) for each in dealt.misdeal()]
    assert refunded == [(1, MAIN), (1, BONUS), (2, MAIN), (2, BONUS)]


def test_a_void_undoes_the_round_under_way_and_restores_the_last(dealt):
    for seat in (1, 2, 3):
        dealt.declare(seat, True, 0, key_on=False)
    settled = dealt.settle()
    dealt.bet(1, MAIN, 2000)
    dealt.bet(2, MAIN, 3000)
    dealt.draw(1)
    dealt.surrender(1)

    undone = dealt.void()

    assert {each.type for each in undone[:5]} == {"reversal"}
    assert brief(undone[:5]) == brief(settled)
    rest = [(each.type, each.stake) for each in undone[5:]]
    assert rest == [("reversal", 2000), ("refund", 2000), ("refund", 3000)]
    assert dealt.betting_closed
    assert dealt.settle() == settled
