import pytest

from firmware.money import dollars, parse_dollars


@pytest.mark.parametrize(
    ("text", "cents"),
    [("5", 500), ("$5", 500), ("2.5", 250), (".05", 5), ("0", 0), ("1,000.25", 100025)],
)
def test_amounts_as_people_write_them(text, cents):
    assert parse_dollars(text) == cents


@pytest.mark.parametrize("text", ["", "$", ".", "5.", "-5", "2.505", "2,50", "0,500", "1e2", "$$5"])
def test_nothing_is_rounded_or_guessed(text):
    assert parse_dollars(text) is None


def test_cents_are_shown_exactly():
    assert [dollars(5), dollars(-12345)] == ["$0.05", "-$123.45"]
