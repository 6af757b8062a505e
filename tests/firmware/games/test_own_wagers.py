"""A house's own wagers at the keypad, the display, the lamps and the console."""

import pytest

from host_tools.simulator.table import SimulatedTable
from tests.support.own_wagers import ONE_OF_96, TWELVE
from tests.support.people import ask
from tests.support.tables import table_file


@pytest.fixture
def play(tmp_path):
    return lambda text: SimulatedTable(table_file(tmp_path, text), tmp_path / "state")


def throw(table, *throws):
    for dice in throws:
        table.press("A" + dice)


def lit(table, signal):
    return {lamp.label for lamp in table.look().lamps if lamp.signal.startswith(signal)}


def test_the_menu_reaches_the_twelfth_wager_and_the_cashier(play):
    with play(TWELVE) as table:
        table.press("C2#945#")
        table.press("C2#9520#")
        assert {"spot 2 w11 $5.00 placed, level 0", "spot 2 credits $20.00"} <= set(
            ask(table, "status")
        )


def test_lamps_follow_markers_past_the_first_signal_and_a_void_and_a_power_cut(play):
    with play(ONE_OF_96) as table:
        table.set_sensor(3, "wide", True)
        throw(table, *["66"] * 8)
        twelves = {f"m{12 * count + 10}" for count in range(8)}
        assert lit(table, "markers") == twelves
        assert len(lit(table, "places")) == 8
        table.turn_key(True)
        table.press("9#")
        table.power_cycle()
        assert lit(table, "markers") == twelves - {"m94"}
        assert "spot 3 wide $1.00 locked, level m82" in ask(table, "status")
        table.press("34")
        assert "PAY $82.00" in " ".join(table.look().display)
        assert not lit(table, "markers") | lit(table, "places")
