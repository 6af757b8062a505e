"""No row twice and none skipped, however the records reach the database."""

import csv
import gzip
import io
import json
import random
import shutil
from contextlib import closing
from datetime import UTC
from pathlib import Path

import pytest

from firmware import commands
from firmware.journal.records import Record
from host_tools.export.rows import StaleCursor, rows_after
from host_tools.journal.events import events_of
from host_tools.store.database import Cursor, Database
from host_tools.store.keys import KeyStore
from host_tools.web.app import create_app
from host_tools.web.site import Site
from tests import releases
from tests.support.cli import json_lines, lammer_here
from tests.support.journals import alter
from tests.support.office import scripted_shift
from tests.support.unsigned_journal import HR, SEVEN, UnsignedJournal, craps_config
from tests.support.web_clients import visitor


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return scripted_shift(tmp_path_factory.mktemp("shift"))


@pytest.fixture
def database(tmp_path):
    with Database(tmp_path / "audit.db", create=True) as opened:
        yield opened


def losing_table(name="CR-07", hands=6):
    """Its records 4 to 8 are the first hand, whose seven gives three rows."""
    journal = UnsignedJournal(name)
    for _ in range(hands):
        for spot in (1, 2, 3):
            journal.bet(spot, HR)
        journal.roll("13", SEVEN)
    return journal


def deliver(database, key, table, first, last):
    records = [(number, raw) for number, raw in table.raws.items() if first <= number <= last]
    with database.writing():
        database.add_records(database.journal(key * 16).id, records, Cursor(records[-1][0]))


def rows(database, after=None):
    with database.snapshot():
        return list(rows_after(database, after, UTC, lambda _: None))


def places(found):
    return [(row["journal"][0], row["record"], row["row"]) for row in found]


def all_places(key, table):
    counts = {n: len(events_of(Record(raw), craps_config())) for n, raw in table.raws.items()}
    return [(key, n, row + 1) for n, count in counts.items() for row in range(count)]


def export(path, *options):
    return json_lines(lammer_here("export", "--db", path, "--format", "jsonl", *options))


def test_the_rows_are_the_scripts_events_of_money(played):
    path, events = played
    found = export(path)
    money = [each for each in events if each.keys() & {"amount", "stake"}]
    assert len(found) == len(money) > 20
    for row, event in zip(found, money, strict=True):
        assert event.items() - row.items() == {("line", event["line"])}
    assert [row["dealer"] for row in found if row["type"] in ("refund", "write-off")] == [11, 12]
    with Database(path, read_only=True) as database:
        for index, row in enumerate(found):
            assert rows(database, row["cursor"]) == found[index + 1 :]


@pytest.mark.parametrize("seed", range(3))
def test_tables_at_their_own_pace_with_gaps_filled_late(database, seed):
    chance = random.Random(seed)
    tables = {key: losing_table(key) for key in "abc"}
    for key, table in tables.items():
        deliver(database, key, table, 1, 1)
    batches = [(key, first) for key in tables for first in range(2, 34, 4)]
    taken = []
    for key, first in chance.sample(batches, len(batches)):
        deliver(database, key, tables[key], first - chance.randint(0, 1), first + 3)
        taken += rows(database, taken[-1]["cursor"] if taken else None)[: chance.randint(0, 4)]
    taken += rows(database, taken[-1]["cursor"])
    assert sorted(places(taken)) == [p for key in tables for p in all_places(key, tables[key])]
    assert places(taken) == places(rows(database))


def test_records_that_wait_for_their_configuration_come_when_it_does(database):
    late, other = losing_table("A", 2), losing_table("B", 1)
    copy = late.write(commands.CONFIG_COPY, text=json.dumps(craps_config("A")).encode())
    deliver(database, "a", late, 9, copy - 1)
    deliver(database, "b", other, 1, 99)
    taken = rows(database)
    for first, last in [(copy, copy), (1, 8)]:
        deliver(database, "a", late, first, last)
        taken += rows(database, taken[-1]["cursor"])
    assert [(row["table"], row["record"]) for row in taken[::3]] == [("B", 8), ("A", 13), ("A", 8)]


def test_a_restored_database_goes_on_or_says_why_not(database, tmp_path):
    a, b = losing_table("A"), losing_table("B")
    deliver(database, "a", a, 1, 13)
    assert not lammer_here("backup", "--db", database.path, "-o", tmp_path / "old.db").returncode
    deliver(database, "b", b, 1, 13)
    deliver(database, "a", a, 14, 18)
    taken = rows(database)
    assert not lammer_here("restore", tmp_path / "old.db", "--db", tmp_path / "new.db").returncode
    with Database(tmp_path / "new.db") as restored:
        with pytest.raises(StaleCursor, match="an older backup"):
            rows(restored, taken[-1]["cursor"])
        deliver(restored, "a", a, 14, 18)
        deliver(restored, "b", b, 1, 13)
        with pytest.raises(StaleCursor, match="Other records come before"):
            rows(restored, taken[-1]["cursor"])
        assert sorted(places(rows(restored, taken[5]["cursor"]))) == sorted(places(taken[6:]))


def test_a_cursor_holds_where_ids_and_batches_differ(database):
    table = losing_table()
    deliver(database, "a", table, 1, 99)
    with Database(None, create=True) as other:
        other.journal("b" * 16)
        for first in range(1, 34, 3):
            deliver(other, "a", table, first, first + 2)
        assert rows(other, rows(database)[7]["cursor"]) == rows(database)[8:]


def test_a_cursor_of_the_first_releases_database_outlives_its_migration(tmp_path):
    path = tmp_path / "old.db"
    kept = Path(next(iter(releases.__path__)), "0.1.0", "craps-all", "audit.db.gz")
    path.write_bytes(stored := gzip.decompress(kept.read_bytes()))
    before = export(path)
    assert before and path.read_bytes() == stored
    with Database(path) as migrated:
        migrated.check_structure()
        deliver(migrated, "a", losing_table(hands=1), 1, 99)
    after = export(path, "--after", before[0]["cursor"])
    assert after[:-3] == before[1:] and places(after[-3:]) == [("a", 8, n) for n in (1, 2, 3)]


def test_a_bad_cursor_or_an_edited_database_prints_no_row(database):
    deliver(database, "a", losing_table(), 1, 99)
    command = "export", "--db", database.path, "--format", "csv"
    bad = lammer_here(*command, "--after", "17")
    assert (bad.returncode, bad.stdout) == (2, "") and "'17' is not a cursor" in bad.stderr
    alter(database.path, "DELETE FROM arrivals")
    edited = lammer_here(*command)
    assert (edited.returncode, edited.stdout) == (2, "") and "was edited" in edited.stderr


def test_csv_has_the_same_rows_and_keeps_text_as_text(played, database):
    def sheet(path):
        text = lammer_here("export", "--db", path, "--format", "csv").stdout
        return list(csv.DictReader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))

    for cells, row in zip(sheet(played[0]), export(played[0]), strict=True):
        numbers = {name: value for name, value in row.items() if type(value) is int}
        assert (numbers | {"cursor": row["cursor"]}).items() <= cells.items()
    table = UnsignedJournal("=1+1")
    table.write(commands.BY, text=b"@sum(a1)")
    table.write(commands.HAND_PAY, 1, 500, 0)
    deliver(database, "a", table, 1, 99)
    assert {(row["table"], row["login"]) for row in sheet(database.path)} == {
        ("'=1+1", "'@sum(a1)")
    }


def test_the_feed_gives_the_same_rows_in_pages(played, tmp_path, monkeypatch):
    path, password = shutil.copy(played[0], tmp_path / "audit.db"), "a long enough password"
    for name, role in [("cms", "auditor"), ("dee", "dealer")]:
        monkeypatch.setattr("sys.stdin", io.StringIO(password + "\n"))
        added = lammer_here("logins", "add", name, role, "--db", path)
        assert not added.returncode, added.stderr
    with closing(Site(path, KeyStore(), tmp_path / "audit.db-web")) as site:
        client = visitor(create_app(site))

        def get(route="/feed", name="cms", **params):
            return client.get(route, params=params, auth=(name, password))

        pages = [get(limit=20).json()]
        for _ in range(2):
            pages.append(get(limit=20, after=pages[-1]["cursor"]).json())
        found, last = export(path), pages[-1]["cursor"]
        assert [row for page in pages for row in page["rows"]] == found
        assert (pages[0]["more"], pages[-1]["more"], last) == (True, False, found[-1]["cursor"])
        refused = (
            get(limit=0),
            get(after="x"),
            get(after=last[:-16] + "0" * 16),
            client.get("/feed"),
        )
        assert [each.status_code for each in refused] == [400, 400, 409, 401]
        assert (get(name="dee").status_code, get("/pit", "dee").status_code) == (403, 403)
