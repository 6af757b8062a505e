"""A motor that turns on after it is switched off, and lights its sense input as it does."""

import pytest

from tests.support.people import display, serial_lines
from tests.support.tables import ASIA, CRAPS

SHAKE_MS = 400
HASTY = f'[hardware]\nshaker = "automatic"\nshake_ms = {SHAKE_MS}\nrest_ms = 200\n'
WITH_HEAD = HASTY + "dice_head = true\n"
STEP_MS = 50
IN_PLAY = "NO: the dice are still in play"


@pytest.fixture
def shaking(simulate):
    """Starts a throw of 3-4, on a motor that will coast as told."""

    def start(text, coast_ms, sensed_percent=67, dice=(3, 4)):
        table = simulate(text)
        table.set_chip("dome", "coast_ms", coast_ms)
        table.set_chip("dome", "sensed_percent", sensed_percent)
        table.set_next_dice(dice)
        table.press("8")
        serial_lines(table)
        return table

    return start


def run(table, milliseconds):
    for _ in range(milliseconds // STEP_MS):
        table.wait(STEP_MS)
        table.set_chip("dome", "jammed", False)  # any setting brings the sense input up to date


def switch_off(table):
    for _ in range(100):
        if "MOTOR" not in table.look().outputs:
            return
        table.wait(10)
    raise AssertionError("the motor is still driven")


def records(table):
    return [line.partition(" ")[2] for line in serial_lines(table) if line.startswith("#")]


def keyed(table, dice="34"):
    """The records that keying the dice gives, or else the display's refusal."""
    table.press(dice)
    return records(table) or " ".join(" ".join(display(table)).split())


@pytest.mark.parametrize(
    ("coast_ms", "sensed_percent"),
    [(700, 40), (1200, 67), pytest.param(4000, 34, marks=pytest.mark.full)],
)
def test_the_head_reads_only_once_the_motor_has_stopped(shaking, coast_ms, sensed_percent):
    table = shaking(CRAPS + WITH_HEAD, coast_ms, sensed_percent)
    switch_off(table)
    run(table, coast_ms)
    assert records(table) == []
    run(table, coast_ms + 500)
    assert records(table) == ["roll 3-4 (dice-head)"]


def test_with_no_head_the_dice_cannot_be_keyed_until_then(shaking):
    table = shaking(CRAPS + HASTY, 1200, 35)
    switch_off(table)
    run(table, 800)
    assert keyed(table) == IN_PLAY
    run(table, 1500)
    assert keyed(table) == ["roll 3-4 (keypad)"]


@pytest.mark.parametrize(
    ("by", "sensed_percent"),
    [pytest.param("power", 0, marks=pytest.mark.full), ("power", 15), ("dealer", 67)],
)
def test_nor_while_it_coasts_from_a_throw_that_was_cut_short(shaking, by, sensed_percent):
    table = shaking(CRAPS + HASTY, 2000, sensed_percent)
    table.power_cycle() if by == "power" else table.press("B")
    run(table, 1500)
    records(table)
    assert keyed(table) == IN_PLAY
    run(table, 3000)
    assert keyed(table) == ["roll 3-4 (keypad)"]


@pytest.mark.full
def test_a_motor_that_coasts_too_long_is_a_no_roll(shaking):
    table = shaking(CRAPS + WITH_HEAD, 3000)
    run(table, 4000)
    assert records(table) == [
        *("F18 MOTOR RUNS ON", "no-roll: motor did not stop (shaker)"),
        "F18 MOTOR RUNS ON is over",
    ]


@pytest.mark.full
def test_a_coast_is_not_taken_for_the_next_shake(shaking):
    table = shaking(ASIA + HASTY, 2000, dice=(1, 2, 3))
    run(table, SHAKE_MS + 300 + SHAKE_MS)
    table.set_chip("dome", "coast_ms", 600)  # lit into the third shake, but not to its end
    table.set_chip("dome", "unplugged", True)
    run(table, 3000)
    assert records(table) == ["no-roll: dice did not move (shaker)"]


def test_a_driver_that_fails_before_the_dice_are_keyed_is_a_no_roll(shaking):
    table = shaking(CRAPS + HASTY, 0)
    run(table, 1000)
    table.set_chip("dome", "welded", True)
    assert keyed(table) == IN_PLAY
    run(table, 1000)
    assert records(table) == ["F18 MOTOR RUNS ON", "no-roll: motor did not stop (shaker)"]
    assert keyed(table) == ["roll 3-4 (keypad)"]  # play goes on, with dice thrown by hand


def test_a_driver_that_twitches_while_the_head_reads_is_a_no_roll(shaking):
    table = shaking(CRAPS + WITH_HEAD, 0)
    table.set_chip("head", "attached", False)
    run(table, 1000)
    assert display(table)[2] == "Reading the dice"
    for welded in (True, False):
        table.set_chip("dome", "welded", welded)
        run(table, 100)
    table.set_chip("head", "attached", True)
    run(table, 1000)
    assert records(table) == ["no-roll: motor did not stop (shaker)"]
