import pytest

from tests.support.people import HR, SS, ask, display, serial_lines, state, step_payout, throw
from tests.support.tables import CRAPS


def wagers(table):
    return [line for line in ask(table, "status") if "level" in line]


@pytest.mark.parametrize("spots", [1, 8, 9, 16])
def test_each_sensor_is_its_own_spot_and_wager(simulate, spots):
    table = simulate(CRAPS.replace("spots = 16", f"spots = {spots}"))
    for wager in (HR, SS):
        for spot in range(1, spots + 1):
            table.set_sensor(spot, wager, True)
            assert serial_lines(table)[-1].endswith(f"bet spot {spot} {wager} $5.00 (sensor)")


def test_a_flicker_is_no_wager_and_takes_none_down(table):
    table.set_sensor(2, HR, True)
    serial_lines(table)
    for _ in range(10):
        for covered in (True, False):
            table.set_sensor(1, HR, covered, settle=False)
            table.set_sensor(2, HR, not covered, settle=False)
            table.wait(40)
    assert serial_lines(table) == []


def test_one_restless_sensor_does_not_hold_up_its_neighbour(table):
    table.set_sensor(2, HR, True, settle=False)
    for flicker in range(10):
        table.set_sensor(1, HR, flicker % 2 == 0, settle=False)
        table.wait(10)
    assert wagers(table) == ["spot 2 hot-roller $5.00 placed, level 0"]


def test_lifting_a_chip_before_the_close_takes_the_wager_down(table):
    table.set_sensor(3, HR, True)
    table.press("C3#120#")
    table.set_sensor(3, HR, False)
    assert wagers(table) == []
    table.set_sensor(3, HR, True)
    assert wagers(table) == ["spot 3 hot-roller $5.00 placed, level 0"]


def test_a_stake_keyed_first_is_kept_when_its_chip_arrives_and_goes_with_it(table):
    table.press("C3#120#")
    table.set_sensor(3, HR, True)
    assert wagers(table) == ["spot 3 hot-roller $20.00 placed, level 0"]
    table.set_sensor(3, HR, False)
    assert wagers(table) == []


def test_a_locked_chip_that_is_moved_stays_a_wager(table):
    table.set_sensor(3, SS, True)
    table.press("A")
    serial_lines(table)
    for covered in (False, True, False):
        table.set_sensor(3, SS, covered)
    assert serial_lines(table) == []
    assert state(table, 3, SS) == "locked"


def test_a_late_chip_is_shown_and_reported_and_never_becomes_a_wager(table):
    table.press("A")
    table.set_sensor(5, HR, True)
    assert serial_lines(table)[-1].endswith("late chip on spot 5 hot-roller: no wager (sensor)")
    assert display(table)[1] == "NO BET: SPOT 5 HR"
    table.press("34")
    assert state(table, 5, HR) == "late"
    assert wagers(table) == []


def test_a_chip_left_after_a_settlement_is_no_wager_until_it_is_put_down_again(table):
    table.set_sensor(1, HR, True)
    throw(table, "34")
    step_payout(table)
    throw(table, "11")
    assert wagers(table) == []
    table.set_sensor(1, HR, False)
    table.set_sensor(1, HR, True)
    assert wagers(table) == ["spot 1 hot-roller $5.00 placed, level 0"]


def test_chips_that_moved_while_the_power_was_off(table):
    table.set_sensor(1, HR, True)
    throw(table, "11")
    table.set_sensor(2, HR, True)
    table.set_sensor(3, HR, True)
    table.power_off()
    for spot, covered in ((1, False), (2, False), (4, True)):
        table.set_sensor(spot, HR, covered)
    table.power_on()
    assert wagers(table) == [
        "spot 1 hot-roller $5.00 locked, level 0",
        "spot 3 hot-roller $5.00 placed, level 0",
    ]
    assert state(table, 4, HR) == "late"
