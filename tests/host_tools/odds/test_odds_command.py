import json
from fractions import Fraction

import pytest

from host_tools.commands.odds import odds
from host_tools.report.pricing import prices_of
from host_tools.table_file import load_table

TABLE = """
table = "CR-07"
game = "craps"
spots = 16

[wagers.hot-roller]
paytable = "HR-2"
min = 1
max = 100

[wagers.sharp-shooter]
paytable = "SS-07"
min = 1
max = 100
"""


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(TABLE)
    return path


def test_json_has_numbers_and_the_fractions_behind_them(table, capsys):
    odds(table, json_output=True)
    sheets = json.loads(capsys.readouterr().out)

    hot_roller = sheets["hot-roller"]
    assert hot_roller["house_edge"] == pytest.approx(0.075003, abs=5e-7)
    assert hot_roller["hit_frequency"] == pytest.approx(0.08764, abs=5e-7)
    returns = [Fraction(level["exact"]["return"]) for level in hot_roller["levels"]]
    assert 1 - sum(returns) == Fraction(hot_roller["exact"]["house_edge"])
    assert [level["pays"] for level in hot_roller["levels"][:3]] == [None, None, "5 to 1"]

    assert sheets["sharp-shooter"]["filed_house_edge"] == 0.1519
    assert len(sheets["sharp-shooter"]["warnings"]) == 1


def test_a_cap_at_the_stakes_of_each_set_of_limits(table, capsys, monkeypatch):
    capped = TABLE.replace('"SS-07"', '"SS-07"\nmax_win = 2000')
    table.write_text(capped + "[limits.high]\nsharp-shooter = { min = 25, max = 500 }")
    odds(table, json_output=True)
    sheets = json.loads(capsys.readouterr().out)
    assert "at_limits" not in sheets["hot-roller"]
    monkeypatch.setenv("COLUMNS", "80")
    odds(table)
    rows = [line.strip("│ ").split() for line in capsys.readouterr().out.splitlines()]
    price = prices_of(load_table(table).config())[1]

    # In closed form: each point is made with one chance, whatever came before.
    made = sum(Fraction(ways, 12) * Fraction(ways, ways + 6) for ways in (3, 4, 5))
    chances = [made**points * (1 - made) for points in range(3, 10)] + [made**10]
    for name, stakes in {"standard": (1, 100), "high": (25, 500)}.items():
        row = [name]
        for end, stake in zip(("min", "max"), stakes, strict=True):
            wins = [min(stake * pay, 2000) for pay in (5, 9, 15, 30, 50, 100, 200, 300)]
            edge = 1 - sum(p * (stake + win) for p, win in zip(chances, wins, strict=True)) / stake
            figures = sheets["sharp-shooter"]["at_limits"][name][end]
            assert (figures["stake"], figures["exact"]["house_edge"]) == (100 * stake, str(edge))
            assert price.odds_for([100 * stake])[0][1].edge == pytest.approx(edge)
            row += [f"${stake}.00", f"{float(edge):.4%}"]
        assert row in rows
    assert sheets["sharp-shooter"]["at_max_stake"]["stake"] == 10_000


def test_par_sheet_fits_80_columns_and_shows_the_filed_figures(table, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    odds(table)
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    assert "7.5003%   filed 7.5%, agrees" in printed
    assert "24.0489%   filed 15.19%, differs" in printed
