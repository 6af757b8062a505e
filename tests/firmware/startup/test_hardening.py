"""Broken parts, crashes and a damaged installation, on the simulated bench."""

import pytest

from host_tools.simulator.folder import TableFolder
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.people import HR, SS, ask, display, host_link, serial_lines, state, throw
from tests.support.tables import CRAPS

STANDING = [
    "spot 1 hot-roller $5.00 locked, level 0",
    "spot 16 sharp-shooter $5.00 placed, level 0",
]


@pytest.fixture
def playing(table):
    table.set_sensor(1, HR, True)
    throw(table, "11")
    table.set_sensor(16, SS, True)
    return table


def wagers(table):
    return [line for line in ask(table, "status") if "level" in line]


def faults(table):
    return ask(table, "status")[3].removeprefix("faults: ")


def crash(table):
    """A write that the FRAM drops, once."""
    table.set_chip("fram", "drops_next_write", True)
    table.press("A")
    table.wait(200)


@pytest.mark.parametrize(
    ("setting", "broken", "mended"),
    [("broken_after", 0, -1), ("broken_after", 3, -1), ("load_connected", False, True)],
)
def test_a_broken_chain_is_named_and_neither_loses_nor_makes_a_wager(
    playing, setting, broken, mended
):
    playing.set_chip("chain", setting, broken)
    playing.set_sensor(2, HR, True)
    playing.wait(500)
    assert display(playing)[1] == "F12 SENSOR CHAIN"
    playing.power_cycle()
    assert (faults(playing), wagers(playing)) == ("F12 SENSOR CHAIN", STANDING)
    playing.set_chip("chain", setting, mended)
    playing.wait(1500)
    assert (faults(playing), wagers(playing)) == ("none", STANDING)
    assert state(playing, 2, HR) == "late"


def test_a_stuck_sensor_is_named_until_it_clears(playing):
    throw(playing, "13")
    playing.set_sensor(7, HR, True)
    playing.wait(590_000)
    assert faults(playing) == "none"
    playing.wait(15_000)
    assert serial_lines(playing)[-1].endswith("F13 SENSOR STUCK at spot 7 hot-roller")
    playing.power_cycle()
    playing.wait(2000)
    assert faults(playing) == "F13 SENSOR STUCK"
    playing.set_sensor(7, HR, False)
    playing.wait(1100)
    assert (faults(playing), len(wagers(playing))) == ("none", 2)


def test_a_stuck_key_is_named_and_the_keypad_is_ignored_until_it_is_freed(playing):
    playing.hold_key("0", True)
    playing.wait(11_000)
    playing.press("34")
    assert (faults(playing), wagers(playing)) == ("F15 KEY STUCK", STANDING)
    playing.hold_key("0", False, 1100)
    assert faults(playing) == "none"


@pytest.mark.parametrize(
    ("chip", "fault"), [("keypad", "F14 NO KEYPAD"), ("display", "F16 NO DISPLAY")]
)
def test_a_missing_part_of_the_panel_is_named_and_works_when_it_is_back(playing, chip, fault):
    playing.set_chip(chip, "attached", False)
    playing.wait(2100)
    assert (faults(playing), wagers(playing)) == (fault, STANDING)
    playing.set_chip(chip, "attached", True)
    playing.wait(2100)
    playing.press("*A")
    assert display(playing)[:2] == ["1-1 COME-OUT CLOSED", "2 wagers"]


def test_a_display_that_was_unplugged_for_a_moment_is_set_up_again(playing):
    playing.set_chip("display", "attached", True)
    playing.wait(6000)
    assert display(playing)[:2] == ["1-1 COME-OUT BETS", "2 wagers"]


def test_a_missing_fram_locks_the_table_and_loses_no_wager(playing):
    playing.set_chip("fram", "attached", False)
    playing.press("34")
    playing.wait(200)
    assert display(playing)[:2] == ["TABLE LOCKED", "F04 NO FRAM"]
    assert not playing.look().lamps
    playing.set_chip("fram", "attached", True)
    playing.power_cycle()
    assert wagers(playing) == STANDING


def test_a_locked_table_blanks_its_lamps_at_their_own_timing(simulate):
    table = simulate(CRAPS + "[hardware]\nled_timing = [300, 900, 700, 500]\n")
    assert table.look().lamps
    table.set_chip("fram", "attached", False)
    table.power_cycle()
    assert display(table)[0] == "TABLE LOCKED"
    assert (table.look().lamps, table.look().led_timing) == ({}, [300, 900, 700, 500])


def test_a_locked_table_flashes_its_code_on_the_board(table):
    table.set_chip("fram", "attached", False)
    table.power_cycle()
    table.wait(5400)
    lit = []
    for _ in range(60):
        table.wait(100)
        lit.append("STATUS_LED" in table.look().outputs)
    assert sum(now and not before for before, now in zip([False, *lit], lit, strict=False)) == 4


def test_a_crash_is_journalled_with_its_traceback_and_the_table_restarts(playing):
    crash(playing)
    assert (playing.look().boots, wagers(playing)) == (2, STANDING)
    with Database(None, create=True) as database:
        (event,) = [e for e in ScriptPlayer(playing, database).new_events() if e["type"] == "crash"]
    assert "in append" in event["traceback"] and "FramFaulty" in event["traceback"]


def test_a_crash_loop_locks_until_a_start_with_the_key_on(playing):
    crash(playing)
    playing.reset()
    crash(playing)
    assert display(playing)[:2] == ["TABLE LOCKED", "F08 CRASH LOOP"]
    assert "F08" in host_link(playing).command("close")
    playing.power_cycle()
    playing.turn_key(True)
    playing.reset()
    assert display(playing)[0] == "TABLE LOCKED"
    playing.power_cycle()
    assert (faults(playing), wagers(playing)) == ("none", STANDING)


def test_crashes_far_apart_are_no_loop(playing):
    for _ in range(2):
        crash(playing)
    playing.wait(605_000)
    crash(playing)
    assert wagers(playing) == STANDING


def test_only_the_service_jumper_leaves_main(table):
    table.usb.write(b"\x03\x04\x01\r")
    table.wait(100)
    assert table.look().running
    table.set_switch("SERVICE_JUMPER", True)
    table.power_cycle()
    assert not table.look().running
    assert table.look().outputs == ["FRAM_CS"]


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("firmware/paytables.mpy", lambda old: old.replace(b"13.129", b"13.128"), "F01"),
        ("json.py", lambda _: b"from ujson import *", "F01"),
        ("practice.json", lambda _: b"{}", "F01"),
        ("manifest.json", lambda old: old[:20], "F01"),
        ("table.json", lambda old: old.replace(b"HR-2", b"HR-3"), "F02"),
        ("hardware.json", lambda _: b"", "F02"),
        ("table.key", lambda old: old[:31], "F03"),
    ],
)
def test_a_changed_file_locks_the_table(table, name, change, fault):
    path = table.folder.flash / name
    path.write_bytes(change(path.read_bytes() if path.exists() else b""))
    table.power_cycle()
    assert display(table)[0] == "TABLE LOCKED"
    assert display(table)[1].startswith(fault)


def test_a_program_too_damaged_to_start_keeps_the_repl_shut(table, simulate):
    table.close()
    (table.folder.flash / "firmware" / "ledger" / "ledger.mpy").unlink()
    restarted = simulate(folder=TableFolder(table.folder.path))
    assert "STATUS_LED" in restarted.look().outputs
    restarted.wait(7000)
    assert restarted.look().boots > 1
    assert "LOCKED F01" in restarted.usb.read(0).decode()
