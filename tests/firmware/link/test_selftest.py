"""The console's `selftest`, with each part broken in turn."""

import re

import pytest

from firmware import faults
from firmware.link.reports.advice import advice
from tests.support.people import HR, ask, host_link, serial_lines, serial_text, state
from tests.support.tables import CRAPS

EVERY_PART = (
    CRAPS + '[hardware]\nshaker = "automatic"\nshake_ms = 400\nrest_ms = 300\ndice_head = true\n'
)


def verdicts(lines):
    found = (re.match(r"(.{12})(ok|unproven|none|FAULT) ", line) for line in lines)
    return {each[1].strip(): each[2] for each in found if each}


def test_a_sound_table_claims_only_what_answered_and_records_nothing(simulate):
    table = simulate(EVERY_PART)
    table.set_sensor(2, HR, True)
    before = ask(table, "log")
    lines = ask(table, "selftest")
    assert verdicts(lines) == {
        **dict.fromkeys(["memory", "keypad", "display", "chain", "camera head"], "ok"),
        **dict.fromkeys(["clock", "lamps", "sensors", "shaker", "dome", "key", "door"], "unproven"),
    }
    assert [HR, ".", "O", *"." * 14] in [line.split() for line in lines]
    assert lines[-1] == "selftest: no fault found; 5 ok, 7 unproven"
    assert max(map(len, lines)) < 78
    assert (ask(table, "log"), table.look().shakes, state(table, 2, HR)) == (before, 0, "placed")


@pytest.mark.full
def test_each_broken_part_is_named_with_what_to_check_until_it_is_mended(simulate):
    table = simulate(EVERY_PART)
    for chip, setting, broken, mended, part, code in [
        ("fram", "attached", False, True, "memory", "F04"),
        ("fram", "drops_writes", True, False, "memory", "F05"),
        ("keypad", "attached", False, True, "keypad", "F14"),
        ("display", "attached", False, True, "display", "F16"),
        ("chain", "broken_after", 0, -1, "chain", "F12"),
        ("dome", "welded", True, False, "shaker", "F18"),
        ("head", "attached", False, True, "camera head", "F19"),
    ]:
        table.set_chip(chip, setting, broken)
        table.wait(600 if chip == "dome" else 0)
        lines = [line for line in ask(table, "selftest") if not line.startswith("#")]
        [at] = [at for at, line in enumerate(lines) if " FAULT " in line]
        assert lines[at].startswith(part) and code in lines[at], lines
        assert lines[at + 1].startswith("check: ") and code in lines[-1]
        assert code in ask(table, "status")[3] or chip == "fram"
        table.set_chip(chip, setting, mended)
        table.wait(2100)
        assert "no fault found" in ask(table, "selftest")[-1]
        assert "faults: none" in ask(table, "status")


@pytest.mark.full
def test_a_stuck_button_and_a_stuck_sensor_are_pointed_out(table):
    table.set_door(True)
    table.set_sensor(3, HR, True)
    table.hold_key("5", True)
    table.wait(601_000)
    lines = ask(table, "selftest")
    assert [HR, ".", ".", "!", *"." * 13] in [line.split() for line in lines]
    assert any("button 5 is down" in line for line in lines)
    assert any(line.startswith("door") and "reads open" in line for line in lines)
    assert lines[-1].startswith("selftest: F13 SENSOR STUCK, F15 KEY STUCK;")
    assert verdicts(lines)["shaker"] == verdicts(lines)["camera head"] == "none"


def test_a_throw_goes_on_through_a_self_test(simulate):
    table = simulate(EVERY_PART.replace("shake_ms = 400", "shake_ms = 2000"))
    table.set_next_dice([3, 1])
    table.press("8")
    table.usb.write(b"selftest\r")
    text = serial_text(table)
    table.wait(3000)
    assert "not asked, as a throw is under way" in text
    assert [line.partition(" ")[2] for line in ask(table, "log 2")] == [
        "close (shaker)",
        "roll 1-3 (dice-head)",
    ]
    assert table.look().shakes == 1


def test_a_button_that_is_down_during_a_self_test_counts_once(table):
    table.usb.write(b"selftest\r")
    table.hold_key("A", True)
    assert "no fault found" in serial_text(table)
    table.hold_key("A", False)
    assert [line.partition(" ")[2] for line in ask(table, "log 2")] == ["program", "close (keypad)"]


def test_a_hosts_bet_does_not_wait_for_a_silent_head(simulate):
    table = simulate(EVERY_PART)
    link = host_link(table)
    table.set_chip("head", "attached", False)
    table.usb.write(b"selftest\r")
    assert link.command("bet 1 hot-roller 5") is None
    table.wait(2500)
    serial_lines(table)
    assert [line.split()[1] for line in ask(table, "log 2")] == ["bet", "F19"]


def test_a_locked_table_gives_its_code_and_what_to_check(table):
    table.set_chip("fram", "attached", False)
    table.power_cycle()
    lines = ask(table, " SelfTest")
    assert lines[0].startswith("LOCKED F04 NO FRAM") and "FRAM_CS" in lines[1]
    assert "display: answers" in lines and lines[-1].startswith("selftest: locked by F04")
    assert ask(table, "status") == lines[:1]


@pytest.mark.parametrize("code", faults.NAMES)
def test_every_fault_has_advice(code):
    assert all(12 < len(line) < 78 for line in advice(code))
