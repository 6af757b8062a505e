import struct

import pytest

from firmware import commands
from firmware.journal.records import Record
from host_tools.link.client import LinkLost
from tests.support.linked_tables import fram_records
from tests.support.people import ask, display, serial_text
from tests.support.shifts import OPENING, PINS, ROSTER, STAFFED, SUPERVISOR_ON, Script
from tests.support.tables import CRAPS


@pytest.fixture
def script(simulate):
    script = Script(simulate(STAFFED))
    script.play(*OPENING)
    return script


def test_no_play_until_the_table_is_open_and_has_a_dealer(simulate):
    script = Script(simulate(STAFFED))
    script.play(*ROSTER)
    assert script.refusal("bet 1 hot-roller 5") == "table-closed"
    assert script.refusal("open-table") == "key-for-this"
    assert script.refusal(f"approve 91 {PINS[91]}") == "key-for-this"
    script.play("sim key on")
    assert script.refusal("open-table") == "no-approval"
    assert script.refusal(f"approve 11 {PINS[11]}") == "not-a-supervisor"
    script.play(f"approve 91 {PINS[91]}", "open-table")
    assert script.refusal("open-table") == "table-open"
    assert script.refusal("roll 1 2") == "no-dealer"
    assert script.play("sim press 3 4", "sim chip 1 hot-roller on")[0]["type"] == "late-chip"
    assert "NO DEALER" in display(script.table) or "no dealer" in display(script.table)[0]
    script.play(f"sign-in 12 {PINS[12]}", "bet 2 hot-roller 5", "sign-out")
    assert script.refusal("close") == "no-dealer"


def test_an_approval_lasts_until_the_key_goes_off_and_is_never_the_dealers(script):
    script.play("roll 1 2", "roll 1 2", "roll 1 2", *SUPERVISOR_ON, "sim power-cycle", "void")
    script.play("sim key off", "sim key on")
    assert script.refusal("void") == "no-approval"
    script.play(f"approve 91 {PINS[91]}", f"sign-in 91 {PINS[91]}")
    assert script.refusal("void") == "no-approval"
    assert script.refusal(f"approve 91 {PINS[91]}") == "dealer-approves"
    script.play(f"approve 92 {PINS[92]}", "void", f"staff 92 dealer {PINS[92]}")
    assert script.refusal("void") == "no-approval"
    script.play("staff 91 none")
    assert script.refusal("roll 1 2") == "no-dealer"
    assert script.refusal(f"sign-in 91 {PINS[91]}") == "wrong-pin"


def test_wrong_pins_are_slowed_and_recorded_through_a_power_cut(script):
    assert [script.refusal("sign-in 12 6184") for _ in range(3)] == ["wrong-pin"] * 3
    assert script.refusal(f"sign-in 12 {PINS[12]}") == "pin-wait"
    script.play(f"sign-in 11 {PINS[11]}", "sim wait 25", "sim power-cycle", "sim wait 25")
    assert script.refusal(f"sign-in 12 {PINS[12]}") == "pin-wait"
    script.play("sim wait 6")
    assert script.refusal("sign-in 12 0000") == "wrong-pin"
    script.play("sim wait 45")
    assert script.refusal(f"sign-in 12 {PINS[12]}") == "pin-wait"
    script.play("sim wait 16", f"sign-in 12 {PINS[12]}")
    assert script.refusal(f"sign-in {PINS[11]} 1111") == "wrong-pin"
    missed = [event["staff"] for event in script.events if event["type"] == "wrong-pin"]
    assert missed == [12, 12, 12, 12, None]


def test_no_pin_is_shown_echoed_or_stored(script):
    table, pin = script.table, PINS[91]
    seen = []
    # A slip onto C, a second try, and then the PIN in the number's place.
    for button in f"CD#191#4C{pin[1:]}#{pin}#CD#1{pin}#{pin}#*":
        table.press(button)
        seen += display(table)
    assert [event["type"] for event in script.play("sim key on")] == ["sign-in"]
    seen.append(serial_text(table))
    table.usb.write(f"Approve 92 {PINS[92]}\r".encode())
    seen.append(serial_text(table))
    assert "Approve ** ******\r\nok" in seen[-1]
    for line in (
        f"sign-in {pin}",
        f"sign-in 11 {pin}9",
        f"staff 5 {pin} dealer",
        f"staff 5 {pin}",
        pin,
        f"sign-in91{pin}",
    ):
        seen += ask(table, line)
        assert script.refusal(line)
    seen.append(str(script.events))
    memory = table.folder.fram.read_bytes()
    for each in (pin, PINS[92]):
        assert each[-5:] not in " ".join(seen)
        assert each.encode() not in memory
        assert struct.pack("<I", int(each)) not in memory


def test_no_slip_in_the_menu_makes_dice_of_a_pin(script):
    """The menu's 1 is missed, so that the number picks something else; or the PIN comes twice."""
    script.play("staff 53 dealer 2534", "bet 1 hot-roller 5")
    numbers = [first + second for first in "1234567" for second in ("", "1", "2", "3", "9")]
    for keys in [*(f"{number}#2534#" for number in numbers if number != "2"), "153#2534#2534#"]:
        script.table.press(f"CD#{keys}*")
    kinds = {Record(raw).kind for _, raw in fram_records(script.table.folder)}
    assert kinds.isdisjoint({commands.FIRST_DIE, commands.ROLL})
    script.table.press("CD#153#2534#A34")
    assert "settlement" in [event["type"] for event in script.play("sim wait 0")]


def test_the_display_never_says_pay_for_a_cash_out_that_it_would_refuse(script):
    script.play("buy-in 4 1000", "buy-in 4 500", "sim press C4E4")
    assert display(script.table)[1:3] == ["Has $1500.00", "CALL THE SUPERVISOR"]
    script.play(*SUPERVISOR_ON, "sim press C4E4")
    assert display(script.table)[1] == "PAY $1500.00"


def test_the_records_are_the_same_whatever_the_pin(simulate):
    """So not even the table's key can try PINs against them."""
    bodies = []
    for name, pin in (("a", "1234"), ("b", "87654321")):
        script = Script(simulate(STAFFED, name))
        script.play(f"staff 5 dealer {pin}", f"sign-in 5 {pin}")
        bodies.append([raw[:4] + raw[5:-10] for _, raw in fram_records(script.table.folder)[-2:]])
    assert bodies[0] == bodies[1]


def test_a_cut_anywhere_in_a_change_of_pin_leaves_the_old_or_the_new(script):
    table, pin, kept = script.table, PINS[12], set()
    for cut in range(0, 40_000, 1487):
        new = str(10_000_000 + cut)
        table.set_chip("fram", "cut_after", cut)
        table.press("*")
        try:
            script.refusal(f"staff 12 dealer {new}")
            table.set_chip("fram", "cut_after", -1)
        except LinkLost:
            pass
        table.power_cycle()
        script = Script(table)
        is_new = script.refusal(f"sign-in 12 {new}") is None
        assert is_new != (script.refusal(f"sign-in 12 {pin}") is None)
        pin = new if is_new else pin
        kept.add(is_new)
        if is_new:
            break
    assert kept == {False, True}


def test_only_the_host_changes_the_roster_and_it_has_a_limit(script):
    script.play("sim key on")
    assert "only the host" in ask(script.table, "staff 5 dealer 1234")[0]
    script.play(*[f"staff {number} dealer 1234" for number in range(1000, 1096)])
    assert script.refusal("staff 5 dealer 1234") == "roster-full"
    script.play("staff 1000 none", "staff 5 dealer 4321", "sim power-cycle", "sign-in 5 4321")
    assert script.refusal("sign-in 1000 1234") == "wrong-pin"


def test_closing_waits_for_wagers_chips_and_credits_and_ends_voids(script):
    script.play(*SUPERVISOR_ON, "bet 1 hot-roller 5")
    for line in ("roll 3 4", "buy-in 2 10", "clear", "cash-out 2"):
        assert script.refusal("close-table") == "not-clear"
        script.play(line)
    script.play("close-table")
    assert script.refusal("buy-in 2 10") == "table-closed"
    script.play("open-table")
    assert script.refusal("void") == "no-roll-to-void"
    script.play("sim press CDE42E*", "open-table")
    assert script.refusal("roll 1 2") == "no-dealer"


def test_limits_hold_for_new_wagers_and_outlast_a_checkpoint(script):
    script.play("bet 1 hot-roller 5")
    assert script.refusal("limits weekend") == "key-for-this"
    script.play(*SUPERVISOR_ON, "limits Weekend", "sim wait 40", "sim power-cycle")
    assert script.refusal("limits holiday") == "not-one-of"
    assert script.refusal("bet 2 hot-roller 5") == "under-minimum"
    script.play("bet 2 hot-roller 200", "bet 2 sharp-shooter 1", "sim chip 3 hot-roller on")
    lost = [e["stake"] for e in script.play("roll 3 4") if e["type"] == "settlement"]
    assert lost == [500, 20_000, 1000]
    script.play("limits standard")
    assert script.refusal("bet 4 hot-roller 200") == "over-maximum"


def test_large_credits_need_the_supervisor(script):
    script.play("buy-in 1 1000", "buy-in 2 1000", "buy-in 2 0.01", "cash-out 1")
    assert script.refusal("buy-in 3 1000.01") == "key-for-this"
    assert script.refusal("cash-out 2") == "key-for-cash-out"
    script.play("sim key on")
    assert script.refusal("cash-out 2") == "no-approval"
    script.play(*SUPERVISOR_ON, "cash-out 2", "buy-in 3 1000.01")


def test_credits_can_be_off_and_staff_absent(simulate):
    script = Script(simulate(CRAPS + "[credits]\nenabled = false\n"))
    assert script.refusal("buy-in 1 5") == "credits-off"
    assert script.refusal("terminal 1 hot-roller 5") == "credits-off"
    assert script.refusal(ROSTER[0]) == "no-staff"
    script.play("bet 1 hot-roller 5", "sim key on", "open-table", "roll 1 2")
