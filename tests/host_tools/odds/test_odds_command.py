import json
from fractions import Fraction

import pytest

from host_tools.commands.odds import odds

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


def test_par_sheet_fits_80_columns_and_shows_the_filed_figures(table, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    odds(table)
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    assert "7.5003%   filed 7.5%, agrees" in printed
    assert "24.0489%   filed 15.19%, differs" in printed
