from decimal import Decimal

import pytest

from host_tools.errors import UserError
from host_tools.files.toml_files import read_toml, show, suggest


def read(tmp_path, text):
    path = tmp_path / "t.toml"
    path.write_text(text, encoding="utf-8")
    return read_toml(path, "table file")


def test_fractions_never_pass_through_a_float(tmp_path):
    assert read(tmp_path, "min = 0.29") == {"min": Decimal("0.29")}


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("game = craps", "in quotes"),
        ("game = \u201ccraps\u201d", "curly quotes"),
        ('game\u00a0= "craps"', "invisible character"),
        ("min = $5", "Leave out the $"),
        ("max = 1,000", "without commas"),
        ("min = 1\nmin = 2", "given twice"),
        ("[a]\n[a]", "given twice"),
        ('layout = "pit\\layouts"', "with / in place"),
        ("spots: 16", "key = value"),
        ('0 = ["gap"\n"gap"]', "missing comma"),
        ("```toml", "Delete the lines"),
        ("; note", "comment with #"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "9" * 5000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_syntax_gets_a_likely_fix(tmp_path, text, fix):
    with pytest.raises(UserError, match=r"t\.toml is not valid TOML") as caught:
        read(tmp_path, text + "\n")
    assert fix in str(caught.value)


def test_bad_syntax_quotes_its_line(tmp_path):
    with pytest.raises(UserError, match=r"line 2.*\n +game = craps"):
        read(tmp_path, "spots = 1\r\ngame = craps\r\n")


def test_a_tie_lists_the_choices_instead_of_picking_one():
    assert suggest("HR2", ["HR-1", "HR-2"]) == 'Did you mean "HR-2"?'
    assert suggest("HR-9", ["HR-1", "HR-2"]) == "Choose from: HR-1, HR-2."


def test_quoted_values_are_short_and_printable():
    assert show("é\u200b\x1b" + "x" * 500).isprintable()
    assert len(show("x" * 500)) < 100
