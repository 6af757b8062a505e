import pytest

from firmware.devices.lamps.strips import CHANNEL_MA, IDLE_MA
from host_tools.errors import UserError
from tests.support.people import HR, SS, ask, lit, state, throw
from tests.support.tables import CRAPLESS, CRAPS

EVERY_PAIR = "13 22 14 23 15 24 33 26 35 44 36 45 46 55"


def test_each_state_has_its_own_pattern_without_colour(table):
    table.press("C1#15#C2#25#")
    throw(table, "13", "22", "14", "23", "33", "34")
    table.set_sensor(3, HR, True)
    throw(table, "11")
    table.set_sensor(4, HR, True)
    seen = [state(table, *place) for place in ((1, HR), (2, SS), (3, HR), (4, HR), (5, HR))]
    table.press("A")
    table.set_sensor(6, HR, True)
    seen += [state(table, 6, HR), state(table, 5, HR)]
    assert seen == ["won", "lost", "locked", "placed", "open", "late", "shut"]


def test_each_pair_lights_its_own_lamp_and_the_sixth_number_pays_at_once(table):
    table.set_sensor(1, HR, True)
    pairs = EVERY_PAIR.split()
    for count, dice in enumerate(pairs[:-1], 1):
        throw(table, dice[::-1])
        assert lit(table.look(), "pairs") == ["-".join(pair) for pair in pairs[:count]]
    assert lit(table.look(), "numbers") == ["4", "5", "6", "8", "9"]
    throw(table, pairs[-1])
    assert state(table, 1, HR) == "won"
    assert len(lit(table.look(), "progress", HR, 1)) == 6


def test_shared_markers_show_the_oldest_wager_and_each_spot_its_own_count(table):
    table.set_sensor(2, HR, True)
    throw(table, "13", "22")
    table.set_sensor(1, HR, True)
    throw(table, "14", "23")
    view = table.look()
    assert lit(view, "numbers") == ["4", "5"]
    assert [lit(view, "progress", HR, spot) for spot in (1, 2)] == [["1"], ["1", "2"]]


def test_points_light_up_to_the_ninth_and_the_tenth_pays(table):
    table.set_sensor(1, SS, True)
    for made in range(1, 10):
        throw(table, "33", "33")
        assert lit(table.look(), "points") == [str(point + 1) for point in range(made)]
    throw(table, "33", "33")
    assert len(lit(table.look(), "progress", SS, 1)) == 10
    assert state(table, 2, SS) == "shut"


def test_the_crapless_puck_has_every_point(simulate):
    table = simulate(CRAPLESS)
    for dice, point in (("11", "2"), ("12", "3"), ("56", "11"), ("66", "12")):
        throw(table, dice)
        assert lit(table.look(), "puck") == [point]
        throw(table, dice)


def test_a_strip_is_sent_when_it_changes_and_once_a_second(table):
    before = table.look().frames_sent
    table.wait(3000)
    assert table.look().frames_sent == before + 3 * 5
    before = table.look().frames_sent
    table.set_sensor(1, HR, True)
    assert table.look().frames_sent == before + 1


def test_a_house_layout_moves_the_lamps(simulate, tmp_path):
    (tmp_path / "own.toml").write_text(
        '[strips]\n2 = ["gap 3", "spot 1: sharp-shooter state", "puck", "sharp-shooter points"]'
    )
    table = simulate(
        'table = "T"\ngame = "craps"\nspots = 1\n[hardware]\nlayout = "own.toml"\n'
        '[wagers.sharp-shooter]\npaytable = "SS-01"\nmin = 1\nmax = 5\n'
    )
    strips = table.look().strips
    assert [pixel for pixel in range(26) if any(strips[2][3 * pixel :][:3])] == [3, 5]
    assert not any(strips[0])


@pytest.mark.parametrize("budget", [800, 2000, 6000])
def test_every_lamp_at_once_stays_within_the_current_budget(simulate, budget):
    table = simulate(CRAPS + f"[hardware]\nled_budget_ma = {budget}\n")
    assert ask(table, "ledtest") == ["red, green, blue, white"]
    currents = []
    for _ in range(4):
        table.wait(100)
        sent = b"".join(table.look().strips)
        currents.append(len(sent) // 3 * IDLE_MA + sum(sent) / 255 * CHANNEL_MA)
        table.wait(650)
    assert 0.85 * budget < max(currents) <= budget
    table.wait(100)
    assert state(table, 1, HR) == "open"


def test_a_budget_too_small_to_tell_colours_apart_is_refused(simulate):
    with pytest.raises(UserError, match="at least 695 mA"):
        simulate(CRAPS + "[hardware]\nled_budget_ma = 694\n")
    assert state(simulate(CRAPS + "[hardware]\nled_budget_ma = 695\n"), 1, HR) == "open"
