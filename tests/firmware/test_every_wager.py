"""A table with all six craps wagers, through its pins."""

import pytest

from host_tools.errors import UserError
from host_tools.files.resources import HW
from tests.support.people import ask, display, host_link, lit, serial_lines, state, throw

EVERY_WAGER = (HW / "tables" / "craps-all.toml").read_text(encoding="utf-8")


@pytest.fixture
def table(simulate):
    return simulate(EVERY_WAGER)


def test_each_wager_has_its_sensor_markers_and_payout(table):
    for wager in ("fire", "small", "tall", "all"):
        table.set_sensor(16, wager, True)
    throw(table, "11", "12", "22", "66", "13", "23")
    view = table.look()
    assert lit(view, "made") == ["4"]
    assert lit(view, "totals", "small") == ["2", "3", "4", "5"]
    assert lit(view, "totals", "all") == ["2", "3", "4", "5", "12"]
    throw(table, "33")
    assert serial_lines(table)[-1] == "settlement: spot 16 small $5.00 wins $170.00 at level 5"
    assert [state(table, 16, wager) for wager in ("small", "tall")] == ["won", "locked"]
    assert state(table, 15, "small") == "shut"


def test_the_keypad_reaches_every_wager(table):
    table.press("C3#")
    assert display(table) == ["Spot 3", "1=HR 2=SS 3=FIRE", "4=SMAL 5=TALL 6=ALL", "7=buy 8=cash"]
    table.press("620#")
    assert serial_lines(table)[-1].endswith("bet spot 3 all $20.00 (keypad)")


def test_a_full_table_settles_is_voided_and_survives_a_power_cut(table):
    link = host_link(table)
    table.turn_key(True)
    bets = [f"bet {spot} {w.name} 5" for w in table.table.wagers for spot in range(1, 17)]
    for line in [*bets, "roll 2 2", "roll 3 4", *bets, "void"]:
        assert link.command(line) is None
    table.wait(31_000)
    before = ask(table, "status")
    table.power_cycle()
    assert "wagers: 96" in before and ask(table, "status") == before


def test_fire_is_not_a_crapless_wager(simulate):
    with pytest.raises(UserError, match=r"wagers\.fire: not a wager of this game"):
        simulate(EVERY_WAGER.replace('"craps"', '"crapless"'))
