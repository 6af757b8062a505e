"""Two dealers, each at a panel of their own."""

import pytest

from host_tools.errors import UserError
from host_tools.simulator.table import SimulatedTable
from host_tools.table_file import load_table
from tests.support.people import ask

TABLE = """
table = "CR-02"
game = "craps"
spots = 16

[wagers.hot-roller]
paytable = "HR-2"
min = 1
max = 100

[hardware]
second_panel_from = 9
"""
READING_MS = 450


def load(tmp_path, text=TABLE):
    (tmp_path / "table.toml").write_text(text)
    return load_table(tmp_path / "table.toml")


@pytest.fixture
def table(tmp_path):
    with SimulatedTable(load(tmp_path), tmp_path / "state") as table:
        yield table


def shown(table, panel):
    return " ".join(" ".join(table.look().displays[panel - 1]).split())


def bet(table, *spots):
    for spot in spots:
        table.press(f"C{spot}#1{spot}#", panel=1 if spot < 9 else 2)


def throw(table, *throws, panel=1):
    for dice in throws:
        table.wait(3000)
        table.press(dice, panel)


def done(table, panel):
    table.wait(READING_MS)
    table.press("D", panel)


def test_each_end_is_told_to_pay_its_own_spots_and_both_may_work_at_once(table):
    bet(table, 2, 8, 9, 16)
    assert "2 this end" in shown(table, 1) and "2 this end" in shown(table, 2)
    throw(table, "13", "22", "14", "23", "34")
    for first, second in ((2, 9), (8, 16)):
        assert f"SPOT {first} HR" in shown(table, 1) and f"SPOT {second} HR" in shown(table, 2)
        table.wait(READING_MS)
        table.hold_key("D", True, 0, panel=1)
        table.press("D", panel=2)
        table.hold_key("D", False, panel=1)
    assert "SPOT" not in shown(table, 1) + shown(table, 2)


def test_one_ends_sweep_leaves_the_others_losers(table):
    bet(table, 1, 2, 3, 10, 11)
    throw(table, "34")
    table.press("#")
    assert shown(table, 1).startswith("All 3 lost taken? at 1-3 ")
    table.press("#")
    assert "SPOT" not in shown(table, 1)
    assert "SPOT 10 HR" in shown(table, 2) and "#=all 2 taken" in shown(table, 2)
    table.press("##", panel=2)
    assert "SPOT" not in shown(table, 2)


def test_winners_wait_for_the_other_ends_losers(table):
    bet(table, 1)
    throw(table, "13", "22", "14", "23")
    table.press("C9#19#", panel=2)
    throw(table, "34")
    assert "Wait: the other end" in shown(table, 1)
    done(table, 2)
    assert "SPOT 1 HR" in shown(table, 1)


def test_entries_at_the_two_ends_do_not_mix(table):
    for first, second in zip("C3#125#", "C12#17#", strict=True):
        table.press(first, panel=1)
        table.press(second, panel=2)
    throw(table, "34")
    assert "SPOT 3 HR" in shown(table, 1) and "$25" in shown(table, 1)
    assert "SPOT 12 HR" in shown(table, 2) and "$7" in shown(table, 2)


def test_an_end_cannot_stake_the_others_spot_or_touch_its_dice(table):
    table.press("C1#15#", panel=2)
    assert "spot 1 is at the other end" in shown(table, 2)
    table.press("2")
    table.press("4", panel=2)
    assert "the other end has the dice" in shown(table, 2)
    table.press("**", panel=2)
    assert "CLOSED" in shown(table, 2)
    table.press("2")
    assert "POINT 4" in shown(table, 1) and "POINT 4" in shown(table, 2)


def test_the_second_panel_can_have_the_dice(tmp_path):
    with SimulatedTable(load(tmp_path, TABLE + "dice_panel = 2"), tmp_path / "state") as table:
        throw(table, "33")
        throw(table, "22", panel=2)
        assert "2-2 POINT 4" in shown(table, 2)


def test_a_shorted_cable_leaves_the_whole_table_to_the_other_panel(table):
    bet(table, 1)
    table.set_chip("panel", "shorted", True)
    table.wait(2500)
    assert "F14 AT THE OTHER END" in shown(table, 2)
    assert "panel 2: spots 1 to 16, and the dice" in ask(table, "config")
    throw(table, "34", panel=2)
    assert "SPOT 1 HR" in shown(table, 2)
    table.set_chip("panel", "shorted", False)
    table.wait(2500)
    table.press("*")
    assert "SPOT 1 HR" in shown(table, 1) and "SPOT" not in shown(table, 2)


def test_a_held_bus_at_one_end_is_freed_and_costs_the_other_no_key(table):
    table.press("2")
    table.set_chip("panel_2", "held_clocks", 8)
    table.wait(2500)
    table.press("2")
    table.press("*", panel=2)
    assert "POINT 4" in shown(table, 1) and "POINT 4" in shown(table, 2)


def test_a_locked_table_says_so_at_both_ends(table):
    (table.folder.flash / "table.key").unlink()
    table.power_cycle()
    assert all(shown(table, panel).startswith("TABLE LOCKED F03") for panel in (1, 2))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("spots = 16", "spots = 8", "the table has no spot 9"),
        ("second_panel_from = 9", "dice_panel = 2", "there is one panel"),
        ("second_panel_from = 9", "second_panel_from = 1", "second_panel_from"),
    ],
)
def test_a_file_that_cannot_have_two_ends_says_why(tmp_path, old, new, cause):
    with pytest.raises(UserError, match=cause):
        load(tmp_path, TABLE.replace(old, new))
