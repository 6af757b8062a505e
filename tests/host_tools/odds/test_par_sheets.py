from fractions import Fraction

import pytest

from host_tools.odds import par_sheets
from host_tools.odds.par_sheet import percent

EXACT_EDGES = {
    "HR-1": "13.1290%",
    "HR-2": "7.5003%",
    "HR-3": "3.3782%",
    "SS-01": "21.8744%",
    "SS-02": "21.1739%",
    "SS-03": "19.4369%",
    "SS-04": "20.7826%",
    "SS-05": "20.0821%",
    "SS-06": "21.6114%",
    "SS-07": "24.0489%",
}
SHARP_SHOOTER_PAYTABLES = [name for name in EXACT_EDGES if name.startswith("SS")]


def sheet_of(wager, game, **terms):
    config = {"game": game, "wagers": [{"name": wager, "min": 100, "max": 10_000, **terms}]}
    return par_sheets(config)[wager]


def filed(paytable, game="craps"):
    wager = "hot-roller" if paytable.startswith("HR") else "sharp-shooter"
    return sheet_of(wager, game, paytable=paytable)


def flat_sharp_shooter(first_level, pay, game="craps"):
    pays = {str(level): pay for level in range(first_level, 11)}
    return sheet_of("sharp-shooter", game, pays=pays)


@pytest.mark.parametrize(("paytable", "edge"), EXACT_EDGES.items())
def test_exact_edge_and_whether_the_filing_agrees(paytable, edge):
    sheet = filed(paytable)
    assert percent(sheet.house_edge) == edge
    assert sum(level.chance for level in sheet.levels) == 1
    assert sheet.filed_edge.agrees_with(sheet.house_edge) == (paytable != "SS-07")


def test_hit_frequencies():
    assert percent(filed("HR-2").hit_frequency) == "8.7640%"
    assert percent(filed("SS-01").hit_frequency) == "6.6953%"
    assert percent(flat_sharp_shooter(2, "2 to 1", "crapless").hit_frequency) == "13.5207%"


def test_sharp_shooter_chances_match_the_closed_form():
    makes_point = sum(Fraction(ways, 24) * Fraction(ways, ways + 6) for ways in (3, 4, 5, 5, 4, 3))
    expected = [makes_point**count * (1 - makes_point) for count in range(10)] + [makes_point**10]
    assert [level.chance for level in filed("SS-01").levels] == expected


def test_variance_of_a_single_award_is_that_of_a_weighted_coin():
    sheet = flat_sharp_shooter(3, "9 to 1")
    assert sheet.variance == 10**2 * sheet.hit_frequency * (1 - sheet.hit_frequency)
    assert sheet.standard_deviation**2 == pytest.approx(float(sheet.variance))


@pytest.mark.parametrize("game", ["craps", "crapless"])
def test_hot_roller_is_as_filed_in_either_game(game):
    sheet = filed("HR-2", game)
    assert percent(sheet.house_edge) == EXACT_EDGES["HR-2"]
    assert sheet.warnings == []


def test_ss_07_warns_of_its_filed_edge():
    (warning,) = filed("SS-07").warnings
    assert "15.19%" in warning and "24.0489%" in warning


def test_ss_07_has_the_right_hit_frequency_to_the_digits_filed():
    sheet = filed("SS-07")
    assert str(sheet.filed_hit_frequency) == "6.70%"
    assert sheet.filed_hit_frequency.agrees_with(sheet.hit_frequency)


@pytest.mark.parametrize("paytable", SHARP_SHOOTER_PAYTABLES[:-1])
def test_the_others_warn_of_the_filed_hit_frequency(paytable):
    (warning,) = filed(paytable).warnings
    assert "6.68%" in warning and "6.6953%" in warning and "top award" in warning


@pytest.mark.parametrize("paytable", SHARP_SHOOTER_PAYTABLES)
def test_standard_paytable_on_a_crapless_table_warns(paytable):
    sheet = filed(paytable, "crapless")
    assert 0.46 < sheet.house_edge < 0.50
    (warning,) = sheet.warnings
    assert "crapless" in warning
    assert sheet.filed_edge is None


def test_own_paytable_is_labelled_not_filed():
    sheet = flat_sharp_shooter(3, "9 to 1")
    assert "not filed" in sheet.label
    (warning,) = sheet.warnings
    assert "not filed" in warning


def test_player_edge_is_the_first_warning():
    sheet = flat_sharp_shooter(3, "14 to 1")
    assert sheet.house_edge < 0
    assert sheet.warnings[0].startswith("The player has the edge")
