"""Both commands, on journals that the real firmware wrote."""

import os
import shutil

import pytest

from host_tools.files.resources import HW
from host_tools.store.database import Database
from tests.support.cli import json_lines, lammer, lammer_here
from tests.support.scripts import random_script
from tests.support.tables import table_file
from tests.support.unsigned_journal import UnsignedJournal


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    steps = random_script(table_file(folder).config(), seed=3)
    extras = ["sim door open", "sim door shut", "close", "sim chip 1 hot-roller on", "sim wait 2"]
    (folder / "script").write_text("\n".join([step.line for step in steps] + extras))
    table, db = HW / "tables" / "craps.toml", folder / "audit.db"
    run = lammer_here(
        "play", table, folder / "script", "--json", "--db", db, "--keys", folder / "keys"
    )
    return db, json_lines(run)


def net(events, field):
    signs = {"settlement": 1, "reversal": -1}
    return sum(signs[each["type"]] * each[field] for each in events if each["type"] in signs)


def test_the_report_and_the_hands_both_add_up_to_what_was_played(played):
    db, events = played
    (report,) = json_lines(lammer("report", "--db", db, "--json"))
    (listed,) = json_lines(lammer("replay", "--db", db, "--json", "--last", 1000))
    assert report["reversals"] and report["refunds"]
    for lines in ([report], report["by_wager"], report["by_day"], listed["hands"]):
        assert sum(each["staked"] for each in lines) == net(events, "stake")
        assert sum(each["returned"] for each in lines) == net(events, "returned")
    assert not report["warnings"]
    assert not any(hand["disagreements"] for hand in listed["hands"])


def test_the_terminal_views_fit_80_columns(played, tmp_path, monkeypatch):
    db, events = played
    reversal = next(each["record"] for each in events if each["type"] == "reversal")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LAMMER_DAY_START", "6")
    for arguments, words in (
        (("report", "--csv", tmp_path / "r.csv", "--html", tmp_path / "r.html"), "start at 06:00"),
        (("replay",), "Table CR-07"),
        (("replay", "--record", reversal), f"VOIDED by record {reversal}"),
    ):
        shown = lammer_here(*arguments, "--db", db).stdout
        assert words in shown
        assert max(map(len, shown.splitlines())) <= 80
    assert "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "HR-2" in (tmp_path / "r.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["audit.db", "audit.db-wal", "link.csv", "other.db"])
def test_no_output_overwrites_a_database(played, tmp_path, name):
    db = shutil.copy(played[0], tmp_path / "audit.db")
    shutil.copy(db, tmp_path / "other.db")
    os.link(db, tmp_path / "link.csv")
    before = db.read_bytes()
    finished = lammer_here("report", "--db", db, "--csv", tmp_path / name)
    assert (finished.returncode, db.read_bytes()) == (2, before)
    assert "would overwrite a database" in finished.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("report --timezone new_york", "Did you mean America/New_York?"),
        ("report --from 2026-03-02 --to 2026-03-01", "is after --to"),
        ("report --from yesterday", "is not a date"),
        ("report --table CR-8", "Its tables: CR-07."),
        ("replay --hand 1 --record 1", "only one of"),
        ("replay --hand 9999", "No hand matches"),
    ],
)
def test_bad_input_names_its_cause(played, arguments, cause):
    finished = lammer_here(*arguments.split(), "--db", played[0])
    assert finished.returncode == 2
    assert cause in finished.stderr


def test_a_hand_number_in_two_journals_asks_which(tmp_path):
    db = tmp_path / "audit.db"
    with Database(db, create=True) as database:
        UnsignedJournal().store(database)
        second = UnsignedJournal().store(database).key_id
    assert f"journal {second}" in lammer_here("replay", "--db", db, "--hand", 1).stderr
    (hand,) = json_lines(
        lammer_here("replay", "--db", db, "--hand", 1, "--journal", second, "--json")
    )
    assert hand["journal"] == second


@pytest.mark.parametrize("command", ["report", "replay"])
def test_reading_leaves_a_database_as_it_was(command, tmp_path):
    """The copy's records are still in its log, which a writer would fold into the file."""
    with Database(tmp_path / "live.db", create=True) as database:
        journal = UnsignedJournal()
        journal.roll("34")
        journal.store(database)
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"copy.db{suffix}")
    before = (tmp_path / "copy.db").read_bytes()
    assert "CR-07" in lammer_here(command, "--db", tmp_path / "copy.db").stdout
    assert (tmp_path / "copy.db").read_bytes() == before
