"""Two tables with one name stay apart. One table with a new journal stays one."""

import csv

import pytest

from host_tools.store.database import Database
from tests.support.asia_scripts import asia_config
from tests.support.cli import json_lines, lammer_here
from tests.support.unsigned_journal import HR, SEVEN, UnsignedJournal

FIRST, SECOND = "CR-07 (10000000)", "CR-07 (20000000)"


def an_hour(start, cents):
    journal = UnsignedJournal(time=f"2026-03-01T{start}Z")
    journal.bet(1, HR, cents)
    journal.roll(SEVEN, seconds=3600)
    return journal


@pytest.fixture
def run(tmp_path):
    def store(*journals):
        with Database(tmp_path / "audit.db", create=True) as database:
            for journal in journals:
                journal.store(database)
        return lambda *arguments: lammer_here(*arguments, "--db", tmp_path / "audit.db")

    return store


def staked(rows):
    return [(row["table"], row["staked"]) for row in rows]


def test_journals_in_use_at_once_are_two_tables_in_every_format(run, tmp_path):
    second = an_hour("12:30", 700)
    second.roll("12", "12", "12")
    second.void()
    del second.raws[second.number - 3]
    lammer = run(an_hour("12:00", 500), second)
    (report,) = json_lines(lammer("report", "--json", "--table", "CR-07"))
    assert staked(report["by_table"]) == [(FIRST, 500), (SECOND, 700)]
    assert report["staked"] == 1200
    assert [each["table"] for each in report["dice"]["samples"]] == [FIRST, SECOND]
    assert [each["table"] for each in report["void_list"] + report["gaps"]] == [SECOND, SECOND]

    shown = lammer("report", "--csv", tmp_path / "r.csv", "--html", tmp_path / "r.html").stdout
    for text in (shown, (tmp_path / "r.html").read_text("utf-8")):
        assert FIRST in text and SECOND in text
        assert "More than one table is named CR-07" in text
    rows = csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines())
    money = [(row["table"], row["staked_dollars"]) for row in rows if row["wager"]]
    assert money == [(FIRST, "5.00"), (SECOND, "7.00")]

    (report,) = json_lines(lammer("report", "--json", "--journal", "2"))
    assert staked(report["by_table"]) == [(SECOND, 700)]
    (listed,) = json_lines(lammer("replay", "--json", "--table", "CR-07"))
    hands = [(each["journal"][0], each["staked"]) for each in listed["hands"]]
    assert hands == [("1", 500), ("2", 700)]
    refused = lammer("replay", "--table", "CR-07", "--at", "2026-03-01 12:45")
    assert refused.returncode == 2 and "Several journals match" in refused.stderr


def test_a_journal_that_follows_another_is_the_same_table(run):
    lammer = run(an_hour("14:00", 500), an_hour("12:00", 700))
    (report,) = json_lines(lammer("report", "--json"))
    assert (staked(report["by_table"]), report["warnings"]) == ([("CR-07", 1200)], [])
    assert staked(report["by_journal"]) == [("CR-07", 500), ("CR-07", 700)]
    assert SECOND in lammer("report").stdout


def test_one_that_follows_at_another_game_is_another_table(run):
    first = an_hour("12:00", 500)
    first.configure(asia_config() | {"table": "CR-07"})
    (report,) = json_lines(run(first, an_hour("14:00", 700))("report", "--json"))
    assert staked(report["by_table"]) == [(FIRST, 500), (SECOND, 700)]


def test_an_unknown_journal_is_named(run):
    refused = run(an_hour("12:00", 500))("report", "--journal", "f")
    assert refused.returncode == 2 and "There is no journal 'f'" in refused.stderr
