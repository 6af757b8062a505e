"""What the dealer is told to do with chips, and what D then confirms."""

import pytest

from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.people import ask, display, host_link, serial_lines, step_payout, throw
from tests.support.tables import ASIA, CRAPS

UART = '\n[hardware]\nlink = "uart"\n'
WIN = "bet 1 hot-roller 5; roll 1 3; roll 2 2; roll 1 4; roll 2 3; roll 3 4"
FIRST_PAGE = ["SPOT 1 HR D=done", "PAY $25.00", "HAND BACK $5.00"]


@pytest.fixture
def play(simulate):
    """Plays lines, parted by semicolons, on `play.table`. Returns their moves of chips."""
    with Database(None, create=True) as database:

        def play(lines, text=CRAPS):
            if not hasattr(play, "table"):
                play.table = simulate(text + UART)
                play.player = ScriptPlayer(play.table, database)
            events = [event for line in lines.split(";") for event in play.player.play(line)]
            play.refusals = [each["reason"] for each in events if each["type"] == "refused"]
            return [
                (each["from"], each["to"], each["amount"])
                for each in events
                if each["type"] == "chips"
            ]

        yield play


def test_a_win_is_two_moves_and_a_bet_moves_its_change(play):
    moves = play("bet 1 hot-roller 8; bet 1 hot-roller 8; " + WIN)
    assert moves == [("player", "felt", 800), ("felt", "player", 300)]
    assert display(play.table)[1:] == FIRST_PAGE
    assert play("paid 1 hot-roller") == [("tray", "player", 2500), ("felt", "player", 500)]


def test_a_void_past_a_surrender_hands_back_what_still_lies_there(play):
    play("bet 1 asia-poker 10; shake 1 2 3; declare 1 lose; settle; paid 1 asia-poker", ASIA)
    play("bet 1 asia-poker 500; shake 1 2 3; surrender 1; sim key on; void; declare 1 win; settle")

    assert display(play.table)[1:] == ["SPOT 1 MAIN D=done", "PAY $20.00", "HAND BACK $500.00"]
    assert ask(play.table, "status")[-2:] == ["spot 1 asia-poker $20.00", "hand back $500.00"]
    assert play("paid 1 asia-poker") == [("tray", "player", 2000), ("felt", "player", 50_000)]


def test_after_two_voids_a_refunded_stake_leaves_the_tray_once(play):
    play("bet 1 hot-roller 5; roll 1 3; roll 2 2; roll 3 4; clear")
    play("bet 1 hot-roller 100; roll 3 4; clear; sim key on; void; void; roll 6 1")

    assert display(play.table)[1:] == ["SPOT 1 HR D=done", "PAY $100.00", ""]
    assert play("clear; paid 1 hot-roller; paid 1 hot-roller") == [("tray", "player", 10_000)]


def test_a_voided_win_is_collected_and_its_stake_goes_back_up(play):
    play(WIN + "; paid 1 hot-roller; sim key on; void")

    assert display(play.table)[2:] == ["COLLECT $25.00", ""]
    assert play("sim wait 1; sim press D; sim power-cycle") == [("player", "tray", 2500)]
    assert display(play.table)[2:] == ["PUT UP $5.00 FROM", "PLAYER"]
    assert play("sim wait 1; sim press D") == [("player", "felt", 500)]


@pytest.mark.parametrize("paid", ["", "paid 1 hot-roller"])
def test_a_new_wagers_loss_is_taken_whatever_voids_have_left_there(play, paid):
    play(f"bet 1 hot-roller 5; roll 3 4; clear; {WIN}; {paid}; sim key on" + "; void" * 6)
    play("roll 3 4; clear; bet 1 hot-roller 25; roll 3 4")

    assert play("clear") == [("felt", "tray", 2500)]


def test_moves_that_came_to_nothing_do_not_change_the_next(play):
    round_ = "bet 1 asia-poker 10; shake 1 2 3; declare 1 {}; settle; paid 1 asia-poker;"
    play(round_.format("lose") + round_.format("win"), ASIA)
    play("bet 1 asia-poker 10; sim key on; void; void; settle")

    assert play("paid 1 asia-poker") == [("felt", "tray", 1000)]


def test_a_new_bet_beside_an_old_loser_is_left_up(play):
    play("bet 1 hot-roller 5; roll 3 4; bet 1 hot-roller 25")
    assert display(play.table)[2:] == ["TAKE $5.00", "LEAVE UP $25.00"]


def test_credits_move_chips_only_as_they_are_bought_and_cashed(play):
    assert play("buy-in 1 100") == [("player", "tray", 10_000)]
    assert play(WIN.replace("bet", "terminal")) == []
    assert play("cash-out 1") == [("tray", "player", 12_500)]
    assert play("sim key on; void; cash-out 1") == [("player", "tray", 3000)]


def test_losers_are_told_spot_by_spot_or_swept_together(table):
    table.press("C1#15#C3#21#C4#22#C5#21#C9#21#")
    throw(table, "13", "22", "14", "23", "33", "34")
    assert display(table)[1:] == ["SPOT 3 SS D=done", "TAKE $1.00", "#=all 4 taken"]
    step_payout(table)
    table.press("D")
    assert display(table)[1:3] == ["SPOT 4 SS D=done", "TAKE $2.00"]
    table.press("#")
    assert display(table)[:2] == ["All 3 lost taken?", "at 4-5 9"]
    table.press("#")
    assert display(table)[1:] == FIRST_PAGE


def confirmed(table):
    return [line for line in serial_lines(table) if ": pay " in line]


def test_d_does_not_confirm_an_amount_that_has_just_changed(play):
    play(WIN + "; " + WIN.removesuffix("; roll 3 4") + "; sim wait 1")
    table = play.table
    host_link(table).command("roll 3 4")
    table.press("D")
    assert confirmed(table) == []
    step_payout(table)
    assert confirmed(table) == ["spot 1 hot-roller: pay $50.00"]


@pytest.mark.parametrize("cover", ["9", "3", "7", "C", "C17#"])
def test_d_does_not_confirm_a_payout_that_something_covers(play, cover):
    play(WIN + "; sim wait 1")
    play.table.press(cover)
    step_payout(play.table)
    assert confirmed(play.table) == []


def test_d_does_not_confirm_behind_a_throw_or_on_a_dead_display(simulate):
    table = simulate(CRAPS + UART + 'shaker = "automatic"\n')
    for line in WIN.split(";"):
        host_link(table).command(line)
    table.wait(1000)
    table.press("8")
    step_payout(table)
    table.wait(3000)
    table.press("11")
    assert display(table)[1:] == FIRST_PAGE
    table.set_chip("display", "attached", False)
    table.wait(2000)
    table.press("D")
    assert confirmed(table) == []


def test_no_payout_is_told_while_the_door_would_refuse_it(play):
    play(WIN + "; sim door open")
    assert "PAY" not in " ".join(display(play.table))


def test_a_notice_keeps_a_corner_while_a_payout_has_its_row(play):
    play(WIN + "; sim chip 9 hot-roller on; sim power-cycle; sim chip 9 hot-roller off")
    play("close; sim chip 9 hot-roller on")
    assert display(play.table) == ["3-4 COME-OUT NO BET", *FIRST_PAGE]


def test_a_high_bonus_class_waits_for_the_key_however_small_its_win(play):
    play("bet 1 asia-poker 10; bet 1 asia-bonus 1; shake 1 2 3", ASIA)
    play("hand 1 9s 9h 9d 9c / 7s 5h / 2d; hand dealer Ts Th 6c 3d / Qs Jc / Tc; settle")

    play("paid 1 asia-poker; clear; paid 1 asia-bonus; sim wait 1; sim press D")
    assert play.refusals[-1] == "that win needs the supervisor's key"
    assert play("sim key on; paid 1 asia-bonus")[0] == ("tray", "player", 2500)


def test_a_capped_bonus_takes_stakes_whose_uncapped_win_would_not_fit(play):
    play("bet 1 asia-poker 10; bet 1 asia-bonus 5000", ASIA.replace("max = 100", "max = 5000"))
    play("shake 1 2 3; hand 1 8s 8h 8d 8c / As Ah / Jk; hand dealer Ts Th 6c 3d / Qs Jc / Tc")

    moves = play("settle; sim key on; paid 1 asia-bonus")
    assert moves == [("tray", "player", 5_000_000), ("felt", "player", 500_000)]
