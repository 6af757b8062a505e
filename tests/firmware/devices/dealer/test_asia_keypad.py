"""Asia Poker from the keypad and sensors alone."""

import pytest

from tests.support.people import ask, display, lit, serial_lines, state, step_payout
from tests.support.tables import ASIA, CRAPS

MAIN = "asia-poker"
BONUS = "asia-bonus"


@pytest.fixture
def table(simulate):
    return simulate(ASIA)


@pytest.fixture
def dealt(table):
    """Seat 1 has both wagers, and seats 3 and 6 the main one."""
    table.press("C1#110#C1#25#C3#110#C6#120#653")
    serial_lines(table)
    return table


def settlements(table):
    lines = serial_lines(table)
    return [line.partition(": ")[2] for line in lines if line.startswith("settlement")]


def test_a_bonus_without_a_main_wager_is_refused_and_shown(table):
    table.set_sensor(2, BONUS, True)
    assert (state(table, 2, BONUS), display(table)[1]) == ("late", "NO BET: SPOT 2 BONUS")


def test_lifting_the_main_chip_refunds_the_bonus(table):
    table.set_sensor(2, MAIN, True)
    table.set_sensor(2, BONUS, True)
    table.set_sensor(2, MAIN, False)
    assert serial_lines(table)[-1].startswith("refund: spot 2 asia-bonus")
    assert "wagers: 0" in ask(table, "status")


@pytest.mark.parametrize(("dice", "lamp"), [("111", "2"), ("653", "6"), ("224", "dealer")])
def test_the_lamps_show_where_the_deal_starts(table, dice, lamp):
    table.press(dice)
    assert lit(table.look(), "start") == [lamp]


def test_a_draw_reaches_every_position(table):
    seen = set()
    for _ in range(150):
        table.press("B")
        seen.update(lit(table.look(), "start"))
        table.press("B#")
    assert seen == {"dealer", *"123456"}


def test_the_dealer_is_led_through_results_and_payouts_with_each_seat_lit(dealt):
    led = []
    for keys in ("24", "1", "2"):
        led.append((display(dealt)[2][:6], *lit(dealt.look(), "turn")))
        dealt.press(keys)
    assert led == [("SEAT 1", "1"), ("SEAT 3", "3"), ("SEAT 6", "6")]
    assert display(dealt)[2] == "1L*3W 6L"
    dealt.press("#")
    assert settlements(dealt) == [
        "spot 1 asia-poker $10.00 loses at level 0, declared",
        "spot 1 asia-bonus $5.00 wins $20.00 at level flush, declared",
        "spot 3 asia-poker $10.00 wins $10.00 at level 2, declared",
        "spot 6 asia-poker $20.00 loses at level 0, declared",
    ]
    steps = []
    for _ in range(4):
        steps.append((*display(dealt)[1:], *lit(dealt.look(), "turn")))
        step_payout(dealt)
    assert steps == [
        ("SPOT 1 MAIN D=done", "TAKE $10.00", "", "1"),
        ("SPOT 1 BONUS D=done", "PAY $20.00", "HAND BACK $5.00", "1"),
        ("SPOT 3 MAIN D=done", "PAY $10.00", "HAND BACK $10.00", "3"),
        ("SPOT 6 MAIN D=done", "TAKE $20.00", "", "6"),
    ]
    assert lit(dealt.look(), "turn") == []


def test_a_high_class_needs_its_cards_and_the_key(dealt):
    dealt.press("162" + "91929394" + "5142" + "21")
    assert display(dealt)[:2] == ["Seat 1 9c 9d 9h 9s", "5c 4d / 2c"]
    dealt.press("#")
    assert " ".join(display(dealt)).strip() == "NO: that class needs the supervisor's key"
    dealt.turn_key(True)
    dealt.press("122#")
    assert settlements(dealt)[:2] == [
        "spot 1 asia-poker $10.00 wins $10.00 at level 2, declared",
        "spot 1 asia-bonus $5.00 wins $125.00 at level four-of-a-kind, needs the key",
    ]


def test_cards_can_decide_a_seat_and_a_wrong_one_can_be_put_right(dealt):
    dealt.press("3" + "11C1B1D" + "A2A3" + "A3#")
    assert "twice" in " ".join(display(dealt))
    dealt.press("B04#")
    assert display(dealt)[0].startswith("Dealer")
    dealt.press("22234451" + "9283" + "71#" + "22" + "83#1" + "#")
    assert settlements(dealt)[0] == "spot 1 asia-poker $10.00 wins $10.00 at level 3"


def test_a_surrender_is_confirmed_and_skips_the_seat(dealt):
    dealt.press("03##11")
    assert settlements(dealt) == ["spot 3 asia-poker $10.00 loses at level 0"]
    assert lit(dealt.look(), "turn") == ["6"]


def test_a_surrenders_chips_wait_for_the_end_of_the_round(dealt):
    assert display(dealt)[1] == "4 wagers"
    dealt.press("03##")
    assert display(dealt)[1:3] == ["Chips due at the end", "SEAT 1: 1=win 2=lose"]
    serial_lines(dealt)
    step_payout(dealt)
    assert display(dealt) == ["Chips move after the", "round", "", ""]
    assert serial_lines(dealt) == []
    dealt.press("111#")
    assert "spot 3 asia-poker" in ask(dealt, "status")


@pytest.mark.parametrize(
    ("before", "button"), [("A", "0"), ("653", "B")], ids=["before the start", "after it"]
)
def test_a_misdeal_says_what_it_will_do_and_waits_for_a_yes(table, before, button):
    table.press("C1#110#" + before + button)
    assert display(table) == ["Misdeal: refund", "every wager still up", "", "#=yes *=no"]
    table.press("*")
    assert "wagers: 1" in ask(table, "status")
    table.press(button + "#")
    assert serial_lines(table)[-1].startswith("refund: spot 1 asia-poker $10.00")


def test_void_takes_back_a_round_and_the_payouts_allow_for_what_was_paid(dealt):
    dealt.press("1111#")
    for _ in range(4):
        step_payout(dealt)
    dealt.turn_key(True)
    dealt.press("9#" + "86#2" + "#")
    assert display(dealt)[1:] == ["SPOT 6 MAIN D=done", "COLLECT $40.00", ""]
    step_payout(dealt)
    assert display(dealt)[3] == "A=close C=stake"


def test_recall_shows_a_round_with_its_surrender(dealt):
    dealt.press("03##111#7")
    assert display(dealt)[:3] == ["-1 settle", "3 MAIN -$10.00", "1 MAIN +$10.00"]
    assert "#9 shake 6 5 3 (keypad)" in ask(dealt, "recall 1")


@pytest.mark.parametrize(("text", "other"), [(ASIA, "craps"), (CRAPS, "asia")])
def test_a_table_loads_only_its_own_game(simulate, program, text, other):
    table = simulate(text, program={path: program[path] for path in program if other not in path})

    assert any(other in path for path in program)
    assert not list(table.folder.flash.rglob(f"*{other}*"))
    assert "faults: none" in ask(table, "status")
