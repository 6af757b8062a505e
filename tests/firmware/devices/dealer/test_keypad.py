from tests.support.people import HR, ask, display, serial_lines, state, step_payout, throw


def test_two_presses_are_a_roll(table):
    table.press("6")
    assert display(table)[2] == "DICE 6-_"
    table.press("4")
    assert display(table)[0] == "6-4 POINT 10 BETS"


def test_a_held_key_acts_once(table):
    serial_lines(table)
    table.hold_key("3", True)
    table.wait(2000)
    table.hold_key("3", False)
    assert serial_lines(table) == ["#4 first die 3: betting is shut (keypad)"]


def test_a_bouncing_key_is_one_die_and_not_a_double(table):
    for down in (True, False, True, False, True):
        table.hold_key("4", down, 2)
    table.wait(80)
    for down in (False, True, False):
        table.hold_key("4", down, 2)
    table.wait(50)
    assert display(table)[2] == "DICE 4-_"


def test_no_roll_leaves_betting_closed_and_the_wagers_standing(table):
    table.set_sensor(1, HR, True)
    table.press("B")
    assert display(table)[0] == "COME-OUT CLOSED"
    assert state(table, 1, HR) == "locked"


def test_a_stake_can_be_corrected_and_its_digits_are_never_dice(table):
    serial_lines(table)
    table.press("C12#234")
    table.wait(60_000)
    assert display(table)[:2] == ["Spot 12 SS", "Stake $34_"]
    table.press("B5#")
    assert serial_lines(table) == ["#4 bet spot 12 sharp-shooter $35.00 (keypad)"]


def test_a_refusal_is_shown_whole_and_then_goes(table):
    table.press("C1#2500#")
    assert " ".join(display(table)) == (
        "NO: over the maximum: sharp-shooter takes $1.00 to $100.00"
    )
    table.wait(4100)
    assert display(table)[1] == "0 wagers"
    table.press("C17#")
    assert display(table) == ["NO: a spot is 1 to", "16, not '17'", "", "*=start again"]


def test_a_refused_amount_says_how_to_start_again(table):
    table.press("AC1#15#")
    assert display(table) == [
        "NO: betting is",
        "closed until the",
        "next roll",
        "Start again with C",
    ]
    table.press("C")
    assert display(table)[:2] == ["Stake or credits", "Spot _"]


def win_at_spots_1_and_2(table):
    table.press("C1#15#C2#17#C3#21#C4#21#C5#21#C9#21#")
    throw(table, "13", "22", "14", "23", "33", "34")


def test_unpaid_wins_hold_up_no_roll_and_add_up(table):
    win_at_spots_1_and_2(table)
    win_at_spots_1_and_2(table)
    assert "spot 2 hot-roller $70.00" in ask(table, "status")


def test_a_stake_taken_for_a_voided_loss_is_neither_taken_nor_paid_twice(table):
    table.turn_key(True)
    throw(table, "11")
    table.press("C1#15#")
    throw(table, "34")
    step_payout(table)
    table.press("9#")
    assert display(table)[2:] == ["PUT UP $5.00 FROM", "TRAY"]
    table.press("25")
    assert display(table)[2] == "A=close C=stake"
    table.press("9#9#")
    assert display(table)[2:] == ["PAY $5.00", ""]
