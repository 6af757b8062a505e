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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rolls"),
        ("3 4\n3 7\n", "line 2: '3 7' is not a throw"),
        ("7\n11\n", "total alone"),
        ("3 4\n1 2 3\n", "line 2: 3 dice"),
        ("d1,d2,d3\n1,2,\n", "line 2"),
        ("w,x,y,z\n1,2,3,4\n", "which columns"),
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
