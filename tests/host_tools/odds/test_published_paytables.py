"""Fire Bet, Small, Tall and All, whose paytables are published and not filed."""

import json
from fractions import Fraction
from itertools import combinations

import pytest

from host_tools.commands.odds import odds

EDGES = [
    ("fire", "FB-1", "20.76%"),
    ("fire", "FB-2", "24.86%"),
    ("fire", "FB-3", "20.73%"),
    ("small", "ST-34", "7.76%"),
    ("small", "ST-30", "18.30%"),
    ("tall", "ST-34", "7.76%"),
    ("tall", "ST-30", "18.30%"),
    ("all", "ALL-175", "7.46%"),
    ("all", "ALL-150", "20.61%"),
]


@pytest.fixture
def run_odds(tmp_path, capsys):
    def run(wager, paytable, game="craps", json_output=True):
        path = tmp_path / "table.toml"
        path.write_text(
            f'table = "CR-07"\ngame = "{game}"\nspots = 4\n'
            f'[wagers.{wager}]\npaytable = "{paytable}"\nmin = 1\nmax = 5\n'
        )
        odds(path, json_output=json_output)
        printed = capsys.readouterr().out
        return json.loads(printed)[wager] if json_output else printed

    return run


@pytest.mark.parametrize(("wager", "paytable", "edge"), EDGES)
def test_exact_edge(run_odds, wager, paytable, edge):
    sheet = run_odds(wager, paytable)
    assert f"{sheet['house_edge']:.2%}" == edge
    assert sum(Fraction(level["exact"]["chance"]) for level in sheet["levels"]) == 1
    assert (sheet["filed_house_edge"], sheet["warnings"]) == (None, [])


@pytest.mark.parametrize("game", ["craps", "crapless"])
@pytest.mark.parametrize(
    ("wager", "paytable", "halves"), [("tall", "ST-30", 1), ("all", "ALL-150", 2)]
)
def test_the_chain_agrees_with_inclusion_and_exclusion(run_odds, game, wager, paytable, halves):
    ways = [1, 2, 3, 4, 5] * halves
    chance = sum(
        (-1) ** size * Fraction(6, 6 + sum(missing))
        for size in range(len(ways) + 1)
        for missing in combinations(ways, size)
    )
    assert Fraction(run_odds(wager, paytable, game)["exact"]["hit_frequency"]) == chance


def test_the_par_sheet_calls_it_neither_filed_nor_the_houses_own(run_odds):
    printed = run_odds("fire", "FB-1", json_output=False)
    assert "Fire Bet · FB-1" in printed
    assert "filed" not in printed
    assert "house's own" not in printed
