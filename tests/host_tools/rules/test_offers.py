import pytest

from host_tools.errors import UserError
from host_tools.rules.craps.offer import offers_of


def hot_roller(game="craps", **terms):
    wager = {"name": "hot-roller", "min": 100, "max": 10_000, **terms}
    return offers_of({"game": game, "wagers": [wager]})["hot-roller"]


def test_to_returns_the_stake_for_includes_it_and_lower_levels_lose():
    paytable = hot_roller(pays={"5": "50 to 1", "6": "200 for 1"}).paytable
    assert [paytable.stakes_returned(level) for level in (0, 4, 5, 6)] == [0, 0, 51, 200]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({}, "either"),
        ({"paytable": "HR-1", "pays": {"6": "9 to 1"}}, "either"),
        ({"paytable": "HR-9"}, "no paytable"),
        ({"paytable": "SS-01"}, "no paytable"),
        ({"paytable": "ST-34", "name": "all"}, "no paytable"),
        ({"paytable": "FB-1", "name": "fire", "game": "crapless"}, "not offered on a crapless"),
        ({"pays": {}}, "every level"),
        ({"pays": {"4": "9 to 1", "6": "99 to 1"}}, "every level"),
        ({"pays": {"5": "9 to 1"}}, "every level"),
        ({"pays": {"6": "9 to 1", "7": "99 to 1"}}, "every level"),
        ({"pays": {"6": "3 to 2"}}, "not a pay"),
        ({"pays": {"six": "3 to 1"}}, "not a pay"),
        ({"paytable": "HR-1", "opens": "new-shooter"}, "opens come-out or after-seven"),
        ({"paytable": "HR-1", "name": "keno"}, "no rules for the wager"),
        ({"paytable": "HR-1", "game": "roulette"}, "no rules for the game"),
    ],
)
def test_terms_that_would_need_a_guess_are_rejected(terms, cause):
    with pytest.raises(UserError, match=cause):
        hot_roller(**terms)
