import json

import pytest

from host_tools.errors import UserError
from host_tools.fairness.roll_list import read_rolls
from tests.support.cli import lammer


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rolls.csv"


@pytest.mark.parametrize(
    "text",
    [
        "3 4\n6 6",
        "# Tuesday\r\n3-4\r\n\r\n6 - 6\r\n",
        "3,4\r66\r",
        "\ufeffsep=;\nDie 1;Die 2\n3;4\n;\n6.0;6.0\n",
        "roll,die1,die2,total\n1,3,4,7\n2,6,6,12\n",
        "#,red,blue\n1,3,4\n2,6,6\n",
        'time,dice\n21:05,"3,4"\n21:06,6-6\n',
        "roll,die1,die2\n#N/A,3,4\n#2,6,6\n",
        "a b\n3 4\n6 6\n",
        "Table 7, Tuesday\n\ndie1;die2\n3;4\n6;6\n",
    ],
)
def test_lists_as_people_save_them(path, text):
    path.write_bytes(text.encode())
    sample = read_rolls(path)
    assert (sample.dice, list(sample.totals), sample.faces[6]) == (2, [7, 12], 2)


@pytest.mark.parametrize("dice", range(1, 7))
@pytest.mark.parametrize("heading", [None, "die{}", "Die #{}", "D{}", "Würfel {}", "x{}"])
def test_one_to_six_dice_a_line_all_count(path, dice, heading):
    header = [",".join(heading.format(each) for each in range(dice))] if heading else []
    path.write_text("\n".join([*header, ",".join("654321"[:dice]), ",".join("6" * dice)]))
    sample = read_rolls(path)
    assert (sample.dice, sample.rolls, sample.faces[6]) == (dice, 2, dice + 1)
    assert not sample.columns_left_out
    assert (sample.sevens() is not None) == (dice == 2)


@pytest.mark.parametrize(
    ("text", "totals", "left_out"),
    [
        ("roll,value\n1,4\n2,6\n", [4, 6], ["roll"]),
        (",red,blue\n1,3,4\n", [7], ["column 1"]),
        ("roll,value\n1.0,4.0\n2.0,6.0\n", [4, 6], ["roll"]),
        ("roll\n4\n6\n", [4, 6], []),
        ("n,face,notes\n1,4,\n2,6,hit the wall\n", [4, 6], ["n", "notes"]),
        (
            "Throw,red,green,blue,white,Sum\n1,1,2,3,4,10\n2,6,6,6,6,24\n",
            [10, 24],
            ["Throw", "Sum"],
        ),
        ("roll,a1,b1,c1,e1\n3-4,1,1,1,1\n", [7], ["a1", "b1", "c1", "e1"]),
        ("die1,die2,spare\n3,4,6\n", [7], ["spare"]),
        ("die1,die2\n" + "3,4\n" * 20 + "3,4,6\n", [7] * 21, ["column 3"]),
        ("12/11/25\ndie1,die2\n3,4\n", [7], []),
    ],
)
def test_each_column_that_is_left_out_is_named(path, text, totals, left_out):
    path.write_text(text)
    sample = read_rolls(path)
    assert (list(sample.totals), sample.columns_left_out) == (totals, left_out)


def test_loaded_dice_in_the_last_columns_alarm_and_the_report_names_what_it_left_out(path):
    rows = [f"{n % 6 + 1},{n // 6 % 6 + 1},{n * 5 % 6 + 1},6,6,x" for n in range(144)]
    path.write_text("\n".join(["die1,die2,die3,die4,die5,<b>", *rows]))
    page = path.with_suffix(".html")
    said = " ".join(lammer("report", "--rolls", path, "--html", page).stdout.split())
    assert "144 rolls of 5 dice, ALARM" in said and "needs a pair of dice" in said
    assert "left out: <b>." in said and "left out: &lt;b&gt;." in page.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rolls"),
        ("3 4\n3 7\n", "line 2: '3 7' is not a throw"),
        ("7\n11\n", "total alone"),
        ("3 4\n1 2 3\n", "line 2: 3 dice"),
        ("d1,d2,d3\n1,2,\n", "line 2"),
        ("4\n1 2\n", "line 2: 2 dice"),
        ("1 2\n4\n", "line 2: 1 die,"),
        ("1 2 3 4 5 6 1\n", "one to six dice"),
        ("d1,d2,d3,d4,d5,d6,d7\n1,2,3,4,5,6,1\n", "one to six dice"),
        ("a,b,c,d,e\n1,2,3,4,5\n1,2,,4,5\n", "line 3"),
        ("total\n4\n5\n", "total alone"),
        ("Dice rolls\n3 4\n6 6\n", "which columns"),
        ("roll,shooter\n4,2\n6,2\n", "which columns"),
    ],
)
def test_what_is_no_list_is_refused_with_its_cause(path, text, cause):
    path.write_text(text)
    with pytest.raises(UserError, match=cause):
        read_rolls(path)


def test_the_command_reports_a_list_and_never_overwrites_it(path):
    path.write_text("1 2 6\n" * 120)
    page = path.with_suffix(".html")
    dice = json.loads(lammer("report", "--rolls", path, "--json", "--html", page).stdout)["dice"]
    assert (dice["alarm"], dice["tests"], dice["samples"][0]["rolls"]) == (True, 4, 120)
    assert page.read_text().count('role="img"') == 2
    assert "overwrite the list" in lammer("report", "--rolls", path, "--html", path).stderr
    assert path.read_text() == "1 2 6\n" * 120
