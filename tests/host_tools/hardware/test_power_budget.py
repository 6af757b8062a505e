import pytest

from host_tools.hardware.power_budget import PICO_3V3_LIMIT_MA, Branch, power_budget
from tests.support.people import ask
from tests.support.tables import CRAPS, table_file


def strips_of(budget):
    return [branch for branch in budget.branches if branch.name.startswith("Strip")]


def test_the_simulated_tables_brightest_frame_is_just_within_each_strips_figure(table):
    ask(table, "ledtest")
    drawn = []
    for _ in range(4):
        drawn.append([len(sent) // 3 + 20 * sum(sent) / 255 for sent in table.look().strips])
        table.wait(760)
    peaks = map(max, zip(*drawn, strict=True))
    for peak, branch in zip(peaks, strips_of(power_budget(table.table)), strict=True):
        assert 0.95 * branch.milliamps < peak <= branch.milliamps


@pytest.mark.parametrize(
    ("milliamps", "fuse", "awg"),
    [(750, 1, 22), (751, 2, 22), (800, 2, 20), (1600, 3, 18), (2300, 5, 16), (4000, 7.5, 14)],
)
def test_fuses_keep_a_quarter_spare_and_wire_drops_a_twentieth(milliamps, fuse, awg):
    branch = Branch("strip", 5, milliamps)
    assert (branch.fuse_amps, branch.awg) == (fuse, awg)


def test_the_largest_budget_is_limited_by_the_lamps_themselves(tmp_path):
    budget = power_budget(table_file(tmp_path, CRAPS + "[hardware]\nled_budget_ma = 30000\n"))
    longest = strips_of(budget)[-1]
    assert budget.led_level == 255
    assert (longest.milliamps, longest.fuse_amps, longest.awg) == (2490, 5, 16)
    assert budget.supply_amps(5) == 16
    assert budget.logic_ma < PICO_3V3_LIMIT_MA


def test_a_small_table_is_charged_for_its_own_strips_and_sensors(tmp_path):
    budget = power_budget(table_file(tmp_path, CRAPS.replace("spots = 16", "spots = 5")))
    loads = {branch.name: branch.milliamps for branch in budget.branches}
    assert [name[-9:] for name in loads][:3] == ["37 pixels", "80 pixels", "20 pixels"]
    assert len(strips_of(budget)) == 3
    assert loads["Emitters of 10 sensors"] == 116
