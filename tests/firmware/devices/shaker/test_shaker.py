"""From the motor's pin, through a rendered frame and the head's UART, to the lamps."""

import pytest

from host_tools.errors import UserError
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.dice_head import answer
from tests.support.people import HR, ask, display, host_link, lit, serial_lines, state
from tests.support.tables import ASIA, CRAPS

AUTOMATIC = '[hardware]\nshaker = "automatic"\nshake_ms = 400\nrest_ms = 300\n'
WITH_HEAD = AUTOMATIC + "dice_head = true\n"


def ready(table):
    table.set_sensor(1, HR, True)
    serial_lines(table)
    return table


@pytest.fixture
def table(simulate):
    return ready(simulate(CRAPS + WITH_HEAD))


@pytest.fixture
def confirming(simulate):
    return ready(simulate(CRAPS + WITH_HEAD + "confirm_reads = true\n"))


def records(table):
    return [line.partition(" ")[2] for line in serial_lines(table) if line.startswith("#")]


def test_a_throw_goes_from_the_motor_to_a_settlement_and_the_lamps(table):
    table.set_next_dice([3, 1])
    table.press("8")
    assert "MOTOR" in table.look().outputs and state(table, 1, HR) == "locked"
    table.wait(1000)
    assert "MOTOR" not in table.look().outputs
    assert records(table) == ["close (shaker)", "roll 1-3 (dice-head)"]
    assert lit(table.look(), "pairs") == ["1-3"]
    for faces in ([2, 2], [1, 4], [3, 2], [6, 1]):
        table.throw(faces)
    assert serial_lines(table)[-1] == "settlement: spot 1 hot-roller $5.00 wins $25.00 at level 2"
    assert state(table, 1, HR) == "won"


def test_asia_poker_shakes_three_times_and_reads_three_dice(simulate):
    table = simulate(ASIA + WITH_HEAD)
    table.throw([6, 5, 3])
    assert (table.look().shakes, lit(table.look(), "start")) == (3, ["6"])
    table.press("8")
    assert table.look().shakes == 3
    with pytest.raises(UserError, match="at least 3"):
        simulate(ASIA + AUTOMATIC + "shakes = 2\n", "fewer")


def test_a_hand_shaker_is_read_once_it_is_down(simulate):
    table = ready(simulate(CRAPS + '[hardware]\nshaker = "hand"\ndice_head = true\n'))
    table.throw([5, 4])
    assert records(table) == ["close (shaker)", "roll 4-5 (dice-head)"]


def test_with_no_head_the_dealer_keys_the_dice_but_not_while_they_move(simulate):
    table = ready(simulate(CRAPS + AUTOMATIC))
    table.press("834")
    assert " ".join(display(table)).strip() == "NO: the dice are still in play"
    table.wait(1000)
    table.press("22")
    assert records(table) == ["close (shaker)", "roll 2-2 (keypad)"]


@pytest.mark.parametrize("opened_after_ms", [100, 500])
def test_a_dome_opened_mid_throw_is_a_no_roll(table, opened_after_ms):
    table.set_next_dice([3, 4])
    table.press("8")
    table.wait(opened_after_ms)
    table.set_switch("DOME", False)
    assert "MOTOR" not in table.look().outputs
    table.wait(2000)
    assert display(table)[2:] == ["NO ROLL 8=again", "dome opened"]
    table.press("8")
    assert records(table) == ["close (shaker)", "no-roll: dome opened (shaker)"]


def test_a_motor_that_does_not_stop_is_a_fault_and_a_no_roll(table):
    table.set_next_dice([3, 4])
    table.press("8")
    table.set_chip("dome", "welded", True)
    table.wait(2000)
    assert records(table)[1:] == ["F18 MOTOR RUNS ON", "no-roll: motor did not stop (shaker)"]
    table.power_cycle()
    assert display(table)[1] == "F18 MOTOR RUNS ON"
    table.set_chip("dome", "welded", False)
    table.wait(50)
    assert display(table)[1] == "1 wager"


@pytest.mark.parametrize("cause", ["jammed", "unplugged"])
def test_dice_that_did_not_move_are_not_counted_again(table, cause):
    table.throw([2, 2])
    table.set_chip("dome", cause, True)
    table.throw([3, 4])
    assert records(table)[2:] == ["close (shaker)", "no-roll: dice did not move (shaker)"]


def test_the_same_faces_in_new_places_are_a_new_roll(table):
    for _ in range(2):
        table.throw([2, 2])
    assert records(table).count("roll 2-2 (dice-head)") == 2


@pytest.mark.parametrize(
    ("throws", "trouble"),
    [([[3, 4]], "hand"), ([[3, 4]], "cocked"), ([[3, 4, 1]], None), ([[3, 4], [3, 5]], None)],
)
def test_on_a_refusal_the_dealer_keys_the_dice_and_cannot_shake_again(table, throws, trouble):
    table.throw(*throws, trouble=trouble)
    assert "KEY THE DICE SHOWN" in display(table)
    table.press("8" + "22")
    assert [record.split()[0] for record in records(table)] == ["close", "no", "roll"]


@pytest.mark.parametrize("when", ["refused", "resting"])
def test_dice_that_the_dealer_has_seen_are_thrown_out_only_with_the_key(table, when):
    if when == "refused":
        table.throw([3, 4], trouble="cocked")
    else:
        table.set_chip("head", "attached", False)
        table.press("8")
        table.wait(1600)
    records(table)

    table.press("B")
    assert "needs the supervisor's key" in " ".join(display(table))
    table.turn_key(True)
    table.press("B")
    assert records(table) == ["key on", "no-roll (keypad)"]


def test_a_missing_head_is_a_fault_and_never_a_roll(table):
    table.set_chip("head", "attached", False)
    table.throw([3, 4])
    assert records(table)[1:] == ["F19 NO DICE HEAD", "no reading: refusal 35 (dice-head)"]
    table.set_chip("head", "attached", True)
    table.press("11")
    table.throw([2, 2])
    assert records(table)[-2:] == ["F19 NO DICE HEAD is over", "roll 2-2 (dice-head)"]


def test_only_a_sound_answer_to_this_throw_while_it_is_asked_is_a_roll(table):
    table.throw([2, 2])
    stale = table.last_from_head()
    link = host_link(table)
    link.poll()
    throw = link.table_number + 1
    table.send_as_head(stale)
    table.send_as_head(answer(throw, 0, 3, 4, 0))

    table.set_chip("head", "attached", False)
    table.press("8")
    table.send_as_head(answer(throw, 0, 3, 4, 0))
    table.wait(2000)
    assert display(table)[2] == "Reading the dice"
    damaged = answer(throw, 0, 3, 4, 0).replace(b"0304", b"0305")
    for wrong in (stale, damaged, answer(throw, 0, 3, 7, 0), answer(throw, 0, 3, 4, 1), b"x" * 99):
        table.send_as_head(wrong)
    table.send_as_head(answer(throw, 0, 5, 6, 0) * 2)
    assert [record for record in records(table) if "roll" in record] == ["roll 5-6 (dice-head)"]


def test_a_read_can_wait_for_the_dealer_who_may_overrule_it(confirming):
    confirming.throw([2, 2])
    assert display(confirming)[2:] == ["READ 2-2", "#=right, or key them"]
    confirming.press("#")
    confirming.throw([1, 5])
    confirming.press("51")
    confirming.throw([1, 5])
    confirming.press("16")
    assert [record for record in records(confirming) if "close" not in record] == [
        *("read 2-2 (dice-head)", "roll 2-2 (dice-head)"),
        *("read 1-5 (dice-head)", "roll 5-1 (keypad)"),
        *("read 1-5 (dice-head)", "the dealer overrules 1-5", "roll 1-6 (keypad)"),
    ]


def test_a_read_outlasts_a_power_cut_and_only_the_key_throws_it_out(confirming):
    confirming.throw([3, 4])
    confirming.power_cycle()
    confirming.press("8B*")
    assert display(confirming)[2] == "READ 3-4"
    confirming.turn_key(True)
    confirming.press("B")
    assert records(confirming)[-1] == "no-roll (keypad)"


@pytest.mark.parametrize("restart", ["power_cycle", "reset"])
def test_the_motor_is_off_after_a_restart_and_there_is_no_second_throw(table, restart):
    table.set_next_dice([3, 4])
    table.press("8")
    getattr(table, restart)()
    table.press("8B*")
    table.wait(3000)
    assert ("MOTOR" in table.look().outputs, table.look().shakes) == (False, 1)
    assert display(table)[1:] == ["KEY THE DICE SHOWN", "power failed", "mid-throw"]


def test_a_power_cut_as_the_read_is_written_gives_no_second_chance(table):
    table.set_next_dice([3, 4])
    table.press("8")
    table.set_chip("fram", "cut_after", 3)
    table.wait(1500)
    table.power_on()
    table.press("8B*")
    assert (display(table)[1], table.look().shakes) == ("KEY THE DICE SHOWN", 1)
    assert "wagers: 1" in ask(table, "status")


def test_a_new_set_of_dice_is_journalled(table):
    table.press("042#")
    assert records(table) == ["dice set 42 (keypad)"]


def test_a_script_is_told_of_a_throw_that_does_not_happen(simulate):
    with Database(None, create=True) as database:
        player = ScriptPlayer(simulate(CRAPS + AUTOMATIC), database)
        reasons = [
            [event["reason"] for event in player.play(line) if event["type"] == "refused"]
            for line in ("sim throw 1 2 3", "sim throw 1 2", "sim throw 2 2")
        ]
    assert reasons == [["this table throws 2 dice"], [], ["the last throw has not been counted"]]
