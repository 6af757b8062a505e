"""A resumed audit finds in the new records all that the full one finds."""

import json
import random

import pytest

from firmware import commands as c
from firmware.journal.creation import config_command
from firmware.outcomes import Outcomes
from host_tools.audit.database import audit_database
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore, key_id
from tests.host_tools.audit.forging import accept, force, version_1
from tests.host_tools.audit.random_play import TABLES, new_table, play
from tests.support.cli import lammer_here
from tests.support.journals import alter, audit, editor, new_journal


def nightly(database, resume=True):
    return audit_database(database, KeyStore(), resume=resume, mark=True)[1]


def mark_of(maker):
    return KeyStore().folder / f"{key_id(maker.key)}.mark"


def assert_finds_the_same(database):
    resumed = nightly(database)
    assert resumed.resumed_from
    assert resumed.findings == audit(database)[1].findings
    return resumed.findings


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("name", TABLES)
def test_seeded_forgery(database, name, seed):
    maker, chance = new_table(database, name, seed), random.Random(seed)
    for night in range(5):
        play(maker, chance, chance.randint(1, 120))
        report = nightly(database)
        assert (report.findings, bool(report.resumed_from)) == ([], night > 0)
    marked, before = maker.journal.number, mark_of(maker).read_bytes()
    play(maker, chance, 80, forging=0.1)
    if seed % 3 == 0:
        change = chance.choice(["DELETE FROM records", "UPDATE records SET raw = x'00'"])
        alter(database.path, f"{change} WHERE number = {marked + chance.randint(1, 40)}")
    assert assert_finds_the_same(database)
    assert mark_of(maker).read_bytes() == before


@pytest.mark.parametrize("voids", [8, 9])
@pytest.mark.parametrize("rolls", [7, 8, 9, 10, 17])
def test_voids_reach_as_far_back_over_the_mark(database, maker, rolls, voids):
    for roll in range(rolls):
        maker.submit(c.BET, roll % 16, 500)
        accept(maker, (c.ROLL, 3, 4))
    accept(maker, (c.KEY, 1))
    maker.sync()
    nightly(database)
    for _ in range(voids):
        maker.submit(c.VOID) or force(maker, c.VOID)
    maker.sync()
    assert len(assert_finds_the_same(database)) == voids - min(rolls, 8)


@pytest.mark.parametrize(
    ("before", "after", "check"),
    [
        ([(c.DOOR, 1)], (c.CLOSE,), "control"),
        ([(c.FIRST_DIE, 3)], (c.BET, 0, 0), "throw"),
        ([(c.CLOSE,), (c.READING, 0, 1, 2, 0)], (c.NO_ROLL, 0), "throw"),
        ([(c.CLOSE,), (c.ROLL, 1, 1)], (c.ROLL, 1, 1), "throw"),
        ([], (c.CLOCK, 1, 0), "clock"),
    ],
)
def test_what_was_under_way_at_the_mark(database, maker, before, after, check):
    for step in before:
        force(maker, *step, source=c.SHAKER)
    maker.sync()
    assert not nightly(database).findings
    force(maker, *after)
    maker.sync()
    assert [each.check for each in assert_finds_the_same(database)] == [check]


@pytest.mark.parametrize("seed", range(4))
def test_version_1_then_an_upgrade_and_a_new_configuration(database, seed):
    with version_1():
        maker, chance = new_table(database, "craps", seed), random.Random(seed)
        for _ in range(9):
            play(maker, chance, 40, as_0_1_0=True)
            assert not nightly(database).findings
        force(maker, c.PAID, 0, 0, 0, 12_345)
    play(maker, chance, 100)
    maker.append(config_command(maker.ledger.config), Outcomes(0))
    maker.sync()
    assert assert_finds_the_same(database)


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM records WHERE number = 5",
        "UPDATE records SET number = 0 WHERE number = 5",
        "UPDATE records SET raw = x'00' WHERE number = 280",
        "DELETE FROM records WHERE number > 200",
        "DELETE FROM statements",
    ],
)
def test_a_changed_database_is_audited_in_full_and_loses_its_mark(database, maker, script):
    maker.play(300)
    nightly(database)
    alter(database.path, script)
    report = nightly(database)
    assert report.findings and not report.resumed_from and "rewound" in report.notes[0]
    assert not mark_of(maker).exists()


def test_an_older_copy_is_audited_in_full(database, maker, tmp_path):
    maker.play(100)
    with editor(database.path) as connection:
        connection.execute("VACUUM INTO ?", (str(tmp_path / "old.db"),))
    maker.play(200)
    nightly(database)
    with Database(tmp_path / "old.db", read_only=True) as old:
        report = nightly(old)
    assert not report.resumed_from and "rewound" in report.notes[0]


def test_what_a_full_audit_found_is_not_passed_over_the_next_night(database, maker):
    maker.play(2000)
    nightly(database)
    alter(database.path, "UPDATE records SET raw = x'00' WHERE number = 5")
    assert not nightly(database).findings
    assert nightly(database, resume=False).findings
    assert nightly(database).findings


def test_a_mark_that_is_damaged_or_another_journals_is_not_used(database, maker):
    other = new_journal(database, seed=1)
    maker.play(50)
    other.play(50)
    nightly(database)
    text = mark_of(maker).read_bytes()
    for changed in (b"", b"\xff", text[:-9], text.replace(b"0", b"1"), mark_of(other).read_bytes()):
        mark_of(maker).write_bytes(changed)
        assert "no verified point" in nightly(database).notes[0]


def test_a_mark_that_cannot_be_written_is_a_note(database, maker):
    maker.play(50)
    mark_of(maker).mkdir()
    assert "Cannot keep the verified point" in nightly(database).notes[-1]


def test_the_command_says_that_it_resumed(database, maker):
    def run(*options):
        finished = lammer_here("audit", "--db", database.path, *options)
        assert finished.returncode == 0
        return finished.stdout

    maker.play(50)
    first = maker.journal.number
    assert "Audited in full" in run("--resume")
    maker.play(200)
    result = json.loads(run("--resume", "--json"))
    (journal,) = result["journals"]
    assert (result["resumed"], journal["resumed_from"]) == (True, first)
    assert journal["replayed"] == journal["records"] == maker.journal.number - first
    assert f"Resumed after record {maker.journal.number}" in run("--resume")
    assert not json.loads(run("--json"))["resumed"]
