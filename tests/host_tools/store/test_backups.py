import os
import re
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from host_tools.errors import UserError
from host_tools.files.resources import ROOT
from host_tools.store.archive import Archive, Delivery
from host_tools.store.database import Cursor, Database
from host_tools.store.keys import KeyStore
from tests.support.cli import LAMMER, lammer, lammer_here
from tests.support.lines import wait_until
from tests.support.linked_tables import fram_records, stored_records
from tests.support.people import HR, throw

pytest_plugins = ["tests.support.link_fixtures"]

KEY = "0" * 16


def rows(first, last):
    return [(number, bytes([number]) * 20) for number in range(first, last + 1)]


def cursor(number):
    return Cursor(number, 20 * number, bytes([number]) * 10)


def deliver(archive, first, last):
    archive.store(KEY, Delivery(cursor(first - 1), cursor(last), rows(first, last)))


@pytest.fixture
def db(tmp_path):
    return tmp_path / "audit.db"


@pytest.fixture
def archive(db):
    with closing(Archive.at(db)) as archive:
        deliver(archive, 1, 5)
        yield archive


@pytest.fixture
def backup(archive, db, tmp_path):
    """Holds five records, and the database goes on to nine."""
    (tmp_path / "safe").mkdir()
    assert lammer_here("backup", "--db", db, "-o", tmp_path / "safe" / "b.db").returncode == 0
    deliver(archive, 6, 9)
    return tmp_path / "safe" / "b.db"


def test_a_backup_is_one_file_even_after_it_is_read(backup):
    with Database(backup, read_only=True) as database:
        assert list(database.records(1)) == rows(1, 5)
    assert list(backup.parent.iterdir()) == [backup]


def leave_stale_log(db):
    """As a killed writer does."""
    log = db.with_name(f"{db.name}-wal")
    with closing(sqlite3.connect(db, isolation_level=None)) as writer:
        writer.execute("DELETE FROM records WHERE number = 2")
        stale = log.read_bytes()
    log.write_bytes(stale)


@pytest.mark.parametrize("state", ["in use", "stale log", "only a log", "ruined", "gone"])
def test_a_restore_gives_the_backup_and_keeps_what_was_there(state, archive, backup, db):
    if state != "in use":
        archive.close()
        leave_stale_log(db)
    if state in ("only a log", "gone"):
        db.unlink()
    if state in ("ruined", "gone"):
        db.with_name("audit.db-wal").unlink()
    if state == "ruined":
        db.write_bytes(b"not what it was" * 999)

    assert lammer_here("restore", backup, "--db", db).returncode == 0

    assert state == "in use" or not list(db.parent.glob("audit.db-*"))
    assert stored_records(db) == rows(1, 5)
    kept = db.with_name("audit.replaced-1.db")
    if state == "in use":
        assert stored_records(kept) == rows(1, 9)
        with pytest.raises(UserError, match="ends at record 5, and had 9"):
            deliver(archive, 10, 10)
    elif state == "ruined":
        assert kept.read_bytes().startswith(b"not what it was")


def test_a_bad_backup_changes_nothing(backup, db):
    backup.write_bytes(backup.read_bytes()[:-4096])
    finished = lammer_here("restore", backup, "--db", db)
    assert (finished.returncode, backup.name in finished.stderr) == (2, True)
    assert stored_records(db) == rows(1, 9)


def test_a_backup_never_takes_the_place_of_something_better(backup, db, tmp_path):
    with closing(Archive.at(tmp_path / "other.db")) as other:
        other.store("1" * 16, Delivery(Cursor(), cursor(9), rows(1, 9)))
    (tmp_path / "notes.txt").write_text("not a backup")
    for source, output, cause in [
        (tmp_path / "other.db", backup, "lacks"),
        (db, db, "in use"),
        (db, tmp_path / "notes.txt", "not a database"),
        (db, tmp_path / "no" / "b.db", "No such file"),
    ]:
        finished = lammer_here("backup", "--db", source, "-o", output)
        assert finished.returncode == 2
        assert cause in finished.stderr
    assert stored_records(backup) == rows(1, 5)


def test_a_log_that_a_reader_held_is_not_laid_over_a_replacement(archive, backup, db):
    with Database(db, read_only=True) as reader, reader.snapshot():
        reader.count_records()
        deliver(archive, 10, 12)
        shutil.copy(backup, db.with_name("staged")).replace(db)
        with pytest.raises(UserError, match="ends at record 5"):
            deliver(archive, 13, 13)
    assert stored_records(db) == rows(1, 5)


def test_a_file_deleted_during_a_write_fails_that_write(db):
    with (
        Database(db, create=True) as database,
        pytest.raises(UserError, match="during a write"),
        database.writing(),
    ):
        db.unlink()


def test_a_trigger_cannot_swallow_records(archive, db):
    with closing(sqlite3.connect(db)) as editor:
        editor.execute("CREATE TRIGGER t BEFORE INSERT ON records BEGIN SELECT RAISE(IGNORE); END")
    with pytest.raises(UserError, match="has a trigger"):
        deliver(archive, 6, 7)


def test_two_copies_fill_each_others_gaps(archive, backup, db):
    with closing(sqlite3.connect(db, isolation_level=None)) as editor:
        editor.execute("DELETE FROM records WHERE number IN (2, 3)")
    with closing(Archive.at(db, backup)) as both:
        both.level(KEY)
    assert stored_records(db) == stored_records(backup) == rows(1, 9)


def test_a_copy_of_another_history_is_refused(archive, backup, db):
    with closing(Archive.at(backup)) as other:
        other.store(KEY, Delivery(cursor(5), Cursor(6, 120, b"x" * 10), [(6, b"x" * 20)]))
    with closing(Archive.at(db, backup)) as both, pytest.raises(UserError, match="differ at"):
        both.level(KEY)
    assert stored_records(db) == rows(1, 9)


def test_the_manuals_commands_recover_from_a_dead_disk(plug_in, tmp_path, monkeypatch):
    disk, safe = tmp_path / "disk", tmp_path / "safe"
    monkeypatch.delenv("LAMMER_KEYS")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    table, relay = plug_in(has_key=False)
    page = (ROOT / "docs" / "recovery.md").read_text(encoding="utf-8")
    page = re.sub(r"/dev/\S+", relay.path, page.replace("/mnt/safe", str(safe)))
    before, after = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    monkeypatch.setenv("HOME", str(disk))
    monkeypatch.setenv("PATH", f"{os.path.dirname(LAMMER)}:{os.environ['PATH']}")
    KeyStore().add(table.folder.key())
    safe.mkdir()

    def play_and_sync(spot):
        table.set_sensor(spot, HR, True)
        throw(table, "13", "22", "34")
        assert lammer("sync", relay.path, "--db", disk / "audit.db", "--once").returncode == 0

    play_and_sync(1)
    subprocess.run(["sh", "-ec", before], cwd=disk, check=True, timeout=120)
    play_and_sync(2)
    shutil.rmtree(disk)
    disk.mkdir()
    subprocess.run(["sh", "-ec", after], cwd=disk, check=True, timeout=120)
    assert stored_records(disk / "audit.db") == fram_records(table.folder)


def test_tables_that_share_a_commit_fail_alone(archive, db):
    def send(index):
        start = cursor(7) if index == 3 else Cursor()
        archive.store(f"{index:016}", Delivery(start, cursor(8), rows(start.number + 1, 8)))

    with ThreadPoolExecutor(6) as pool:
        with archive.reading(KEY):
            results = [pool.submit(send, index) for index in range(1, 7)]
            wait_until(lambda: len(archive._waiting) == 6)
        assert [bool(each.exception(60)) for each in results] == [i == 3 for i in range(1, 7)]
    assert stored_records(db) == rows(1, 5) + rows(1, 8) * 5
