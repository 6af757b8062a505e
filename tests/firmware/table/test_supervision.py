"""The door, the supervisor's key, voids, meters, and changes of program and configuration."""

import json

import pytest

from firmware import commands
from tests.support.memory import stored_records
from tests.support.people import HR, ask, display, host_link, step_payout, throw
from tests.support.tables import CRAPS

TWO_NUMBERS = ("13", "22", "14", "23")
SIX_NUMBERS = (*TWO_NUMBERS, "15", "24", "33", "26", "35", "44", "36", "45", "46", "55")
HR_3 = CRAPS.replace("HR-2", "HR-3")


def bet(table, spot, dollars):
    assert host_link(table).command(f"bet {spot} hot-roller {dollars}") is None


def void(table):
    table.turn_key(True)
    table.press("9#")
    table.turn_key(False)


def notes(table, kind):
    return [record for record in stored_records(table) if record.kind == kind]


def redeploy(table, simulate, text):
    table.power_off()
    return simulate(text)


def test_an_open_door_suspends_play_even_across_a_restart(table):
    table.set_door(True)
    table.power_cycle()
    table.set_sensor(1, HR, True)

    assert display(table)[1] == "DOOR OPEN: NO PLAY"
    assert host_link(table).command("roll 3 4") == "play is suspended: the door is open"
    table.set_door(False)
    assert "wagers: 0" in ask(table, "status")
    assert host_link(table).command("roll 3 4") is None
    assert [note.fields for note in notes(table, commands.DOOR)] == [[1], [0]]


def test_large_and_taxed_wins_wait_for_the_key_and_hold_up_nothing(simulate):
    table = simulate(HR_3)
    for spot, dollars in ((1, 7), (2, 4), (3, 3)):
        bet(table, spot, dollars)
    throw(table, *SIX_NUMBERS)

    assert display(table)[1:3] == ["SPOT 3 HR D=done", "PAY $900.00"]
    step_payout(table)
    assert display(table)[1:3] == ["SPOT 1 HR TAX KEY", "PAY $2100.00"]
    step_payout(table)
    table.press("*")
    throw(table, "11")
    table.power_cycle()
    assert display(table)[0].startswith("1-1")
    assert display(table)[1:3] == ["SPOT 1 HR TAX KEY", "PAY $2100.00"]
    table.turn_key(True)
    step_payout(table)
    table.turn_key(False)
    assert display(table)[1:3] == ["SPOT 2 HR KEY", "PAY $1200.00"]
    assert [note.fields[3] for note in notes(table, commands.PAID)] == [90_000, 210_000]


def test_void_needs_the_key(table):
    throw(table, "13")

    table.press("9#")

    assert not notes(table, commands.VOID)


@pytest.mark.parametrize(
    ("rolls", "handed_over", "owed"),
    [
        (TWO_NUMBERS, True, ["SPOT 1 HR D=done", "COLLECT $25.00", ""]),
        (TWO_NUMBERS, False, ["1 wager", "Key the dice", "B=no roll"]),
        (("13",), True, ["SPOT 1 HR D=done", "PUT UP $5.00 FROM", "TRAY"]),
        (("13",), False, ["1 wager", "Key the dice", "B=no roll"]),
    ],
)
def test_a_void_allows_for_what_has_changed_hands(table, rolls, handed_over, owed):
    bet(table, 1, 5)
    throw(table, *rolls, "34")
    if handed_over:
        step_payout(table)

    void(table)

    assert display(table)[1:] == owed


def test_a_void_refunds_later_wagers_and_nets_the_corrected_win(table):
    bet(table, 1, 5)
    throw(table, *TWO_NUMBERS, "46", "34")
    step_payout(table)
    bet(table, 2, 8)

    void(table)
    throw(table, "55", "34")

    assert display(table)[1:3] == ["SPOT 1 HR D=done", "PAY $25.00"]
    step_payout(table)
    assert display(table)[1:3] == ["SPOT 2 HR D=done", "HAND BACK $8.00"]


def test_meters_outlive_restarts_and_paytables(table, simulate):
    bet(table, 1, 5)
    throw(table, *TWO_NUMBERS, "34")
    step_payout(table)
    table = redeploy(table, simulate, HR_3)
    bet(table, 1, 7)
    throw(table, "34")
    table.power_cycle()

    lines = [" ".join(line.split()) for line in ask(table, "meters")]

    for paytable, staked, returned in (("HR-2", 500, 3000), ("HR-3", 700, 0)):
        at = lines.index(f"hot-roller {paytable} (counts and cents)")
        assert lines[at + 1 : at + 4] == [
            "settled 000000000001",
            f"staked {staked:012}",
            f"returned {returned:012}",
        ]


@pytest.mark.parametrize("spots", [16, 12])
def test_a_new_configuration_waits_until_nothing_is_live_or_owed(table, simulate, spots):
    bet(table, 1, 5)
    text = CRAPS.replace("HR-2", "HR-1").replace("spots = 16", f"spots = {spots}")
    table = redeploy(table, simulate, text)
    throw(table, *TWO_NUMBERS, "34")
    table.power_cycle()

    assert display(table)[::2] == ["3-4 COME-OUT F17", "PAY $25.00"]
    step_payout(table)
    table.power_cycle()
    assert "faults: none" in ask(table, "status")
    bet(table, 1, 5)
    throw(table, *TWO_NUMBERS, "34")
    assert display(table)[2] == "PAY $20.00"
    configs = [json.loads(note.text) for note in notes(table, commands.CONFIG)]
    assert [config["wagers"][0]["paytable"] for config in configs] == ["HR-2", "HR-1"]


def test_a_waiting_configuration_takes_over_by_itself_and_keeps_the_point(table, simulate):
    for turn, paytable in enumerate(["HR-1", "HR-3", "HR-2", "HR-1"]):
        bet(table, 1, 5)
        table = redeploy(table, simulate, CRAPS.replace("HR-2", paytable))
        table.wait(10_000)
        throw(table, "34", "22")
        assert "F17" in display(table)[0]
        step_payout(table)
        table.press("C1")
        table.wait(10_000)
        assert len(notes(table, commands.CONFIG)) == turn + 1, "it must not cut into an entry"
        table.press("*")
        table.wait(10_000)

        assert display(table)[:2] == ["2-2 POINT 4 BETS", "0 wagers"]
        config = json.loads(notes(table, commands.CONFIG)[-1].text)
        assert config["wagers"][0]["paytable"] == paytable
        assert notes(table, commands.BOOT)[-1].cause == commands.NEW_SETUP
        table.power_cycle()
        assert display(table)[0] == "2-2 POINT 4 BETS"
        throw(table, "34")


def test_a_changed_program_is_journalled_once(table, simulate, program):
    table.close()
    table = simulate(folder=table.folder.path, program=program | {"firmware/extra.py": b""})
    table.power_cycle()

    old, new = (note.text.decode().split()[1] for note in notes(table, commands.PROGRAM))
    assert old != new
    assert f"program  {new}" in ask(table, "version")


def test_boots_are_journalled_with_their_causes(table):
    table.reset()
    table.power_cycle()

    causes = [commands.BOOT_CAUSES[note.fields[0]] for note in notes(table, commands.BOOT)]
    assert causes == ["power-on", "watchdog", "power-on"]
