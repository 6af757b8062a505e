import json
from fractions import Fraction
from math import comb

import pytest

from host_tools.commands.odds import odds
from host_tools.odds import par_sheets
from host_tools.odds.asia import bonus_counts
from host_tools.odds.par_sheet import percent
from host_tools.rules.asia.terms import BONUS, MAIN
from tests.support.asia_scripts import FILED_COUNTS, asia_config, asia_table


def run_odds(folder, capsys, text, **options):
    path = folder / "table.toml"
    path.write_text(text)
    odds(path, **options)
    return capsys.readouterr().out


def test_the_counts_and_the_edge_are_those_of_the_rules():
    assert bonus_counts() == FILED_COUNTS
    sheet = par_sheets(asia_config())[BONUS]
    assert percent(sheet.house_edge) == "8.3877%"
    assert sheet.at_max_stake is None
    assert not sheet.warnings


def test_a_cap_costs_only_the_stakes_whose_wins_it_cuts():
    sheet = par_sheets(asia_config(max_win=5_000_000))[BONUS]
    assert sheet.at_stake(1000).house_edge == sheet.house_edge

    # At $100, both 5000 to 1 and 800 to 1 are cut to 500 to 1.
    withheld = Fraction(54 * 4500 + 1128 * 300, comb(53, 7))
    assert sheet.at_max_stake.house_edge == sheet.house_edge + withheld
    assert sheet.at_stake(10_000).variance < sheet.variance


def test_json_names_the_classes_and_gives_the_main_wager_no_edge(tmp_path, capsys):
    entries = json.loads(run_odds(tmp_path, capsys, asia_table(), json_output=True))

    assert entries[MAIN]["house_edge"] is entries[MAIN]["hit_frequency"] is None
    assert "no house way" in entries[MAIN]["reason"]
    bonus = entries[BONUS]
    assert bonus["house_edge"] == pytest.approx(0.083877, abs=5e-7)
    assert bonus["at_max_stake"]["house_edge"] == pytest.approx(0.087649, abs=5e-7)
    assert (bonus["levels"][-2]["level"], bonus["levels"][-2]["hands"]) == ("five-aces", 1128)


def test_a_table_without_the_bonus_still_gets_an_answer(tmp_path, capsys):
    assert "no exact edge" in run_odds(tmp_path, capsys, asia_table(bonus=None))


def test_the_par_sheet_fits_80_columns_with_nothing_folded(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    printed = run_odds(tmp_path, capsys, asia_table())
    assert max(map(len, printed.splitlines())) <= 80
    for text in ("natural-straight-flush", "5000 to 1", "154,143,080", "8.3877%", "8.7649%"):
        assert text in printed
