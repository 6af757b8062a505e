"""A whole hand with no host: sensors and keypad in, LED bytes and serial text out."""

import pytest

from tests.support.people import HR, SS, display, lit, serial_lines, state, step_payout, throw

WRAP = 1 << 30


def test_a_hand_is_played_through_pins_alone_across_the_tick_wrap(table):
    table.set_sensor(1, HR, True)
    table.set_sensor(16, SS, True)
    table.set_sensor(9, HR, True)
    table.press("C9#12A5#")
    assert table.look().ticks > WRAP - 2000

    throw(table, "13", "22", "14", "32")
    view = table.look()
    assert lit(view, "pairs") == ["1-3", "2-2", "1-4", "2-3"]
    assert lit(view, "numbers") == ["4", "5"]
    assert lit(view, "points") == ["1", "2"]
    assert lit(view, "puck") == ["off"]
    assert lit(view, "progress", HR, 9) == ["1", "2"]

    throw(table, "44")
    assert lit(table.look(), "puck") == ["8"]
    assert state(table, 1, HR) == "locked"
    assert table.look().ticks < 2000
    serial_lines(table)

    table.press("34")
    assert serial_lines(table)[2:] == [
        "settlement: spot 16 sharp-shooter $5.00 loses at level 2",
        "settlement: spot 1 hot-roller $5.00 wins $25.00 at level 2",
        "settlement: spot 9 hot-roller $2.50 wins $12.50 at level 2",
    ]
    assert [state(table, 1, HR), state(table, 16, SS)] == ["won", "lost"]
    assert lit(table.look(), "pairs") == []

    shown = []
    for _ in range(3):
        shown.append(display(table)[1:3])
        step_payout(table)
    assert shown == [
        ["SPOT 16 SS D=done", "TAKE $5.00"],
        ["SPOT 1 HR D=done", "PAY $25.00"],
        ["SPOT 9 HR D=done", "PAY $12.50"],
    ]
    assert table.look().boots == 1


@pytest.mark.parametrize("before_wrap", [1, 30, 59])
def test_a_chip_that_settles_across_the_wrap_is_one_wager(table, before_wrap):
    while table.look().ticks < WRAP - before_wrap - 2:
        table.wait(0)
    table.set_sensor(2, HR, True)
    assert table.look().ticks < 100
    assert [line for line in serial_lines(table) if "bet" in line] == [
        "#4 bet spot 2 hot-roller $5.00 (sensor)"
    ]


def test_a_lone_press_expires_across_the_wrap(table):
    table.press("3")
    table.wait(4900)
    assert display(table)[2] == "DICE 3-_"
    table.wait(200)
    assert display(table)[0] == "Too few dice. Key"
