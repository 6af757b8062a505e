import pytest

from tests.support.people import display
from tests.support.shifts import Script
from tests.support.tables import ASIA, CRAPLESS, CRAPS

TWO_NUMBERS = ["roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3"]


@pytest.fixture
def script(table):
    script = Script(table)
    script.play("sim key on")
    return script


def money(events):
    return [
        (event["type"], event["spot"], event["stake"], event.get("returned"))
        for event in events
        if event["type"] in ("settlement", "reversal", "refund")
    ]


def chips(events):
    return [(e["from"], e["to"], e["amount"]) for e in events if e["type"] == "chips"]


@pytest.mark.parametrize(
    "line",
    [
        "refund 1 hot-roller sensor",
        "restake 1 hot-roller 7 miskeyed",
        "set-point 6 other",
        "write-off 1 player-left",
        "hand-pay 1 20 dispute",
    ],
)
def test_each_needs_the_key_and_a_reason(line, table):
    script = Script(table)
    script.play("bet 1 hot-roller 5")
    assert script.refusal(line) == "key-for-this"
    script.play("sim key on")
    assert script.refusal(line.rpartition(" ")[0]) == "usage"
    assert script.refusal(line.rpartition(" ")[0] + " because") == "not-one-of"


def test_a_refunded_wager_stays_refunded_through_voids(script):
    script.play("bet 1 hot-roller 5", "roll 3 4", "clear", "bet 1 hot-roller 7")
    script.play("bet 2 hot-roller 3", "roll 1 3", "roll 2 2")
    assert money(script.play("refund 1 hot-roller late-bet")) == [("refund", 1, 700, None)]
    assert script.refusal("refund 1 hot-roller late-bet") == "no-wager"
    assert chips(script.play("sim power-cycle", "paid 1 hot-roller")) == [("felt", "player", 700)]
    assert money(script.play("void", "void")) == []
    # The wager before it at that spot is another one.
    assert money(script.play("void")) == [("reversal", 1, 500, 0), ("refund", 2, 300, None)]
    assert money(script.play("roll 6 1")) == [("settlement", 1, 500, 0)]


def test_a_restaked_wager_keeps_its_progress_and_its_new_stake_through_a_void(script):
    script.play("bet 1 hot-roller 5", *TWO_NUMBERS, "roll 6 6")
    assert script.refusal("restake 1 hot-roller 101 miskeyed") == "over-maximum"
    assert script.refusal("restake 1 hot-roller 0 miskeyed") == "under-minimum"
    assert script.refusal("restake 1 hot-roller 25 miskeyed seen=600") == "wager-changed"
    script.play("restake 1 hot-roller 25 miskeyed seen=500", "sim power-cycle")
    assert chips(script.play("paid 1 hot-roller")) == [("player", "felt", 2000)]
    assert money(script.play("void", "roll 3 4")) == [("settlement", 1, 2500, 15_000)]


def test_no_move_takes_a_restake_that_was_not_put_up(script):
    script.play("bet 1 hot-roller 5", "restake 1 hot-roller 25 miskeyed")
    assert script.refusal("bet 1 hot-roller 0") == "put-up-first"
    moved = chips(script.play("roll 3 4", "clear", "paid 1 hot-roller"))
    assert moved == [("felt", "tray", 500), ("player", "tray", 2000)]


def test_corrections_on_credits_move_no_chips(script):
    script.play("buy-in 1 30", "terminal 1 hot-roller 5", "terminal 1 sharp-shooter 5", "close")
    assert script.refusal("restake 1 hot-roller 26 miskeyed") == "too-few-credits"
    events = script.play("restake 1 hot-roller 25 miskeyed", "refund 1 sharp-shooter other")
    assert chips(events) == []
    assert chips(script.play("cash-out 1")) == [("tray", "player", 500)]


def test_set_point_settles_and_marks_nothing(script):
    script.play("bet 1 sharp-shooter 5", "bet 1 hot-roller 5", "roll 1 3")
    assert [script.refusal(f"set-point {n} other") for n in (7, 11)] == ["no-point"] * 2
    assert money(script.play("set-point off miskeyed", "set-point 6 miskeyed")) == []
    assert "POINT 6" in display(script.table)[0]
    events = script.play("sim power-cycle", "roll 3 3", "set-point 8 other", "roll 3 4")
    levels = {e["wager"]: e["level"] for e in events if e["type"] == "settlement"}
    assert levels == {"hot-roller": 0, "sharp-shooter": 1}


def test_points_are_the_games_own(simulate):
    for name, text, refusal in (("a", CRAPLESS, None), ("b", ASIA, "no-point")):
        script = Script(simulate(text, name))
        script.play("sim key on")
        assert script.refusal("set-point 11 other") == refusal


def test_a_write_off_gives_up_chips_and_credits_and_moves_none(script):
    script.play("bet 1 hot-roller 5", "buy-in 2 10", "terminal 2 hot-roller 10", *TWO_NUMBERS)
    script.play("roll 3 4", "paid 1 hot-roller", "cash-out 2", "void")
    assert script.refusal("write-off 3 player-left") == "no-debt"
    events = script.play("write-off 1 player-left", "write-off 2 player-left", "sim power-cycle")
    assert [(e["type"], e["amount"]) for e in events] == [("write-off", 2500), ("write-off", 6000)]
    assert script.refusal("write-off 1 player-left") == "no-debt"
    # The stake that the player took away is a wager again, until that is refunded too.
    script.play("refund 1 hot-roller player-left")
    assert script.refusal("paid 1 hot-roller") == "nothing-due"


def test_a_hand_pay_comes_from_the_tray_and_settles_nothing(script):
    assert script.refusal("hand-pay 1 0 other") == "hand-pay-range"
    events = script.play("hand-pay 3 12.50 dispute by=pit-2")
    assert (money(events), chips(events)) == ([], [("tray", "player", 1250)])
    assert events[0]["reason"] == "dispute"
    script.play("sim press CDE653E50E5E", "sim wait 60")
    assert display(script.table)[0] == "Now pay $50.00"


def test_a_refunded_main_wager_takes_its_bonus_with_it(simulate):
    script = Script(simulate(ASIA))
    script.play("sim key on", "bet 1 asia-poker 10", "bet 1 asia-bonus 5", "bet 2 asia-poker 10")
    script.play("draw", "sim press CDE611E14")
    assert display(script.table)[:2] == ["Refund 1 MAIN", "$10.00 + bonus"]
    events = script.play("sim press E")
    assert money(events) == [("refund", 1, 1000, None), ("refund", 1, 500, None)]
    events = script.play("restake 2 asia-poker 20 miskeyed", "declare 2 win", "settle")
    assert money(events) == [("settlement", 2, 2000, 4000)]


def test_a_craps_win_is_capped(simulate):
    text = CRAPS.replace('paytable = "HR-2"', 'paytable = "HR-2"\nmax_win = 100')
    script = Script(simulate(text))
    script.play("bet 1 hot-roller 20", "bet 2 hot-roller 20.01", "sim key on", *TWO_NUMBERS)
    won = [(1, 2000, 12_000), (2, 2001, 12_001)]
    assert money(script.play("roll 3 4")) == [("settlement", *each) for each in won]
    assert money(script.play("void")) == [("reversal", *each) for each in won]
