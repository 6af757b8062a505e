"""Wagers of the house's own, through every command that prices one."""

import json
import re
from fractions import Fraction

import pytest

from benchmarks.odds import REPLAY, REPLAY_EDGE, TOO_LARGE, table_text
from tests.support.cli import lammer, lammer_here

HOT_ROLLER = '[wagers.hot-roller]\npaytable = "HR-2"\nmin = 1\nmax = 100\n'
# The house has the edge on a come-out, but not with the point on 6 or 8.
LATE = """
[wagers.late]
opens = "any-roll"
ends = "seven-out"
min = 1
max = 5
markers = { twice = ["point x2"], never = ["point 2"] }
pays = { twice = "5 to 1", never = "9 to 1" }
"""
HEAD = 'table = "T"\ngame = "craps"\nspots = 4\n'
LOUD = "THIS WAGER FAVOURS THE PLAYER"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def write(text):
        (tmp_path / "table.toml").write_text(text)
        return tmp_path / "table.toml"

    return write


def run(*arguments):
    finished = lammer_here(*arguments)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def words(text):
    return " ".join(text.replace("│", " ").replace("║", " ").split())


def own(name, markers, pays, more=""):
    return (
        f'[wagers.{name}]\nopens = "any-roll"\nends = "seven"\nmin = 1\nmax = 5\n'
        f"markers = {{ {markers} }}\npays = {{ {pays} }}\n{more}\n"
    )


def test_replay_has_its_published_edge(write):
    sheet = json.loads(run("odds", write(table_text(REPLAY)), "--json"))["own"]
    assert f"{sheet['house_edge']:.4%}" == REPLAY_EDGE
    assert {level["level"] for level in sheet["levels"]} == {"none", *(f"m{n}" for n in range(12))}
    assert sum(Fraction(level["exact"]["chance"]) for level in sheet["levels"]) == 1
    assert not {"estimate", "by_point"} & sheet.keys()


def test_a_wager_that_favours_the_player_only_at_some_points_is_said_to(write):
    table = write(table_text({"4": 1}) + LATE)
    sheet = json.loads(run("odds", table, "--json"))["late"]
    made = Fraction(67, 165)
    assert sheet["exact"]["house_edge"] == str(1 - 6 * made**2)
    worst = sheet["worst"]
    assert (worst["point"], worst["exact"]["house_edge"]) == (6, str(1 - 6 * made * 5 / 11))
    assert sheet["house_edge"] > 0 > sheet["by_point"]["8"]["house_edge"]
    assert sheet["favours_player"] is True

    no_board = lammer_here("deploy", table.with_name("no-port"), table)
    assert no_board.returncode == 2
    for printed in (run("odds", table), run("check", table), no_board.stdout):
        assert printed.count(LOUD) == 1
        assert "loses 10.7438% of what is staked with the point on 6" in words(printed)
        assert "The award for never can never be paid" in words(printed)


def test_check_exits_2_for_a_file_that_cannot_be_used(write):
    finished = lammer_here("check", write(table_text({"7": 1})))
    assert (finished.returncode, finished.stdout) == (2, "")


def test_a_wager_past_the_bound_hides_no_other(write, tmp_path):
    table = write(table_text(TOO_LARGE | {"point 2": 99}) + HOT_ROLLER)
    sheets = json.loads(run("odds", table, "--json"))
    assert sheets["hot-roller"]["house_edge"] == pytest.approx(0.075003, abs=5e-7)
    assert sheets["own"]["house_edge"] is None and "--simulate" in sheets["own"]["reason"]
    assert "point 2" in sheets["own"]["warnings"][0]

    checked = words(run("check", table))
    assert "own: no exact figure; estimated house edge" in checked and LOUD in checked

    run("pack", table, "-o", tmp_path / "pack")
    packed = words((tmp_path / "pack" / "par-sheets.txt").read_text())
    assert "no exact figure" in packed and "7.5003%" in packed


def test_a_packs_rules_say_what_each_marker_needs(write, tmp_path):
    counted = LATE.replace('twice = "5', '1 = "5').replace('never = "9', '2 = "9')
    run("pack", write(table_text({"2-6 x3": 9}) + counted), "-o", tmp_path / "pack")
    rules = words((tmp_path / "pack" / "rules.txt").read_text())
    assert "9 to 1 Markers: m0" in rules
    assert re.search(r"Marker twice: [^:]*point[^:]* Marker never: [^:]*2", rules, re.IGNORECASE)


def test_a_report_judges_the_wagers_that_have_one_exact_edge(write, tmp_path):
    table = write(table_text(TOO_LARGE | {"point 2": 99}) + HOT_ROLLER + LATE)
    script, database = tmp_path / "script.txt", tmp_path / "audit.db"
    script.write_text("bet 1 own 5\nbet 1 late 2\nbet 1 hot-roller 10\nroll 2 2\nroll 3 4\n")
    run("play", table, script, "--db", database)
    report = json.loads(run("report", "--db", database, "--json"))
    assert (report["staked"], report["judged_staked"], report["expected_hold"]) == (1700, 1000, 75)
    printed = words(run("report", "--db", database))
    assert "own has no expected hold, as it is too large for an exact figure" in printed
    assert "late has no expected hold, as its edge depends on the point" in printed
    assert "twice: 5 to 1" in printed and "Asia" not in printed


def test_a_simulation_is_seeded_and_marked_as_an_estimate(write):
    table = write(table_text({"4": 1}) + HOT_ROLLER + "max_win = 2000\n" + LATE)
    printed = run("odds", table, "--simulate", 20_000, "--json")
    assert printed == run("odds", table, "--json", "--simulate", 20_000)
    assert printed != run("odds", table, "--json", "--simulate", 20_000, "--seed", 2)
    assert '"exact"' not in printed
    sheet = json.loads(printed)["hot-roller"]
    assert sheet["estimate"] == {"wagers": 20_000, "seed": 1, "confidence": 0.95}
    for figures, edge in ((sheet, 0.075003), (sheet["at_max_stake"], 0.215796)):
        low, high = figures["intervals"]["house_edge"]
        assert low < figures["house_edge"] < high < low + 0.2
        assert abs(figures["house_edge"] - edge) < high - low  # four standard errors
    assert run("odds", table, "--simulate", 20_000).count("An estimate, not exact: 20,000") == 3


@pytest.mark.parametrize("arguments", [["5000"], ["--seed", "3"], ["--simulate", "0"]])
def test_a_simulations_bad_settings_are_refused(write, arguments):
    assert lammer_here("odds", write(table_text({"4": 1})), *arguments).returncode == 2


def test_check_and_the_par_sheet_say_how_the_file_was_read(write):
    misread = own("eights", 'three = ["3 x 8"]', 'three = "9 to 1"')
    table = write(HEAD + HOT_ROLLER + misread + own("lucky", 'a = ["2x2"]', '1 = "40 to 1"'))
    checked = words(run("check", table))
    assert "7.5003% Label HR. eights:" in checked
    assert "Label EIGHT. Paid by name" in checked and "Label LUCKY. Paid by count" in checked
    for printed in (checked, words(run("odds", table))):
        assert "Marker three: 3 rolled 8 times" in printed and "a: 2 rolled twice" in printed
        assert printed.count("The house keeps over 50%") == 1
    sheets = json.loads(run("odds", table, "--json"))
    assert sheets["eights"]["markers"] == {"three": "3 rolled 8 times"}
    assert "over 50%" in sheets["eights"]["warnings"][0]


def test_check_states_an_edge_once_where_the_come_out_is_the_worst(write):
    # Any point that is set makes the seven-out come sooner.
    text = own("fours", 'a = ["4 x2"]', 'a = "3 to 1"').replace('"seven"', '"seven-out"')
    checked = words(run("check", write(HEAD + text)))
    assert checked.count("%") == 1 and "come-out, which is the worst moment" in checked


@pytest.mark.parametrize(
    ("markers", "pays", "more", "warning"),
    [
        ("a = [4], b = [10]", '1 = "2 for 1", 2 = "1 to 1"', "", None),
        ("a = [4], b = [10]", '1 = "1 to 1", 2 = "1 for 1"', "", "2 pays 1 for 1, which is less"),
        ("a = [6, 8], b = [8, 6]", '1 = "1 to 1", 2 = "1 to 1"', "", "a and b have the same needs"),
        ('a = [2], b = ["1-1"]', '2 = "5 to 1"', "", "a and b have the same needs"),
        ("a = [4]", 'a = "1 to 1"', 'title = "HOT roller"', "cannot tell it from hot-roller"),
        ("a = [2]", 'a = "5 to 1"', "max_win = 5", None),
        ("a = [2]", 'a = "5 to 1"', "max_win = 4.99", "Under the standard limits"),
        ("a = [2]", 'a = "5 to 1"', "max_win = 5\n[limits.high]\nw.min = 2", "the high limits"),
    ],
)
def test_a_likely_slip_is_one_warning(write, markers, pays, more, warning):
    table = write(HEAD + HOT_ROLLER + own("w", markers, pays, more))
    warnings = json.loads(run("odds", table, "--json"))["w"]["warnings"]
    slips = [each for each in warnings if not re.search("not filed|skip that count", each)]
    assert [warning in each for each in slips] == ([True] if warning else [])


def test_sign_warns_beside_its_page_of_odds_that_are_never_paid(write):
    finished = lammer("sign", write(HEAD + LATE + "max_win = 4"))
    never, cut = finished.stderr.splitlines()
    assert never.startswith("Warning: late: The award for never can never be paid")
    assert "max_win of $4.00" in cut and "twice" in cut
    assert finished.returncode == 0 and "Warning" not in finished.stdout


def test_a_long_row_keeps_to_its_column_in_a_packs_rules(write, tmp_path):
    markers = 'a = [4, 10], b = [5, 9], c = ["point x2"]'
    text = own("mix", markers, 'a = "2 to 1", b = "2 to 1", c = "2 to 1"')
    run("pack", write(HEAD + text), "-o", tmp_path / "pack")
    lines = (tmp_path / "pack" / "rules.txt").read_text().splitlines()
    at = next(n for n, line in enumerate(lines) if line.endswith(" Pays"))
    heading, first, rest, names = lines[at : at + 4]
    assert first.endswith(" 2 to 1") and len(first) == len(heading)
    assert rest.endswith("9 rolled") and names.strip() == "Markers: c, a, b"


def test_an_award_of_1_for_1_is_not_called_a_win(write, tmp_path):
    (tmp_path / "hand.txt").write_text("bet 1 w 5\nroll 2 2\n")
    played = run("play", write(HEAD + own("w", "a = [4]", 'a = "1 for 1"')), tmp_path / "hand.txt")
    assert "spot 1 w $5.00 gets its stake back with a" in played
