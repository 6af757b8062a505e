import sqlite3

import pytest

from host_tools.errors import UserError
from host_tools.store.database import MAX_ROW_BYTES, Cursor, Database
from tests.support.journals import alter, editor


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "audit.db"
    with Database(path, create=True) as database, database.writing():
        database.add_records(database.journal("key").id, [(1, b"one")], Cursor(1, 3))
    return path


def test_a_reader_cannot_write(path):
    with pytest.raises(UserError, match="readonly"), Database(path, read_only=True) as database:
        database.journal("another")


def test_a_database_in_a_read_only_folder_can_be_read(path):
    path.parent.chmod(0o500)
    try:
        with Database(path, read_only=True) as database:
            assert database.record(1, 1) == b"one"
    finally:
        path.parent.chmod(0o700)


def test_a_snapshot_does_not_see_later_records(path):
    with Database(path, read_only=True) as reader, Database(path) as writer:
        with reader.snapshot():
            assert reader.count_records() == 1
            with writer.writing():
                writer.add_records(1, [(2, b"two")], Cursor(2, 6))
            assert list(reader.records(1)) == [(1, b"one")]
        assert reader.count_records() == 2


def test_a_record_once_stored_is_never_replaced(path):
    with Database(path) as database, database.writing():
        database.add_records(1, [(1, b"other")], Cursor())
        assert (database.record(1, 1), database.journals()[0].cursor.number) == (b"one", 1)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("DROP TABLE statements", "`statements` is missing"),
        ("ALTER TABLE records ADD COLUMN note TEXT", "`records` is missing or not as"),
        ("PRAGMA user_version = 99", "a later Lammer"),
        ("PRAGMA user_version = -1", "not a Lammer"),
        (f"UPDATE records SET raw = zeroblob({MAX_ROW_BYTES + 1})", "too big"),
    ],
)
def test_an_altered_file_is_refused_with_the_cause(path, script, cause):
    alter(path, script)
    with pytest.raises(UserError, match=cause), Database(path, read_only=True) as database:
        database.check_structure()
        database.record(1, 1)


@pytest.mark.parametrize(
    ("table", "change"),
    [("records", "raw = 5"), ("records", "number = 'x'"), ("journals", "tag = 'x'")],
)
def test_a_value_of_the_wrong_type_is_refused(path, table, change):
    with editor(path) as connection:
        query = "SELECT sql FROM sqlite_schema WHERE name = ?"
        (strict,) = connection.execute(query, (table,)).fetchone()
        with pytest.raises(sqlite3.IntegrityError):
            connection.execute(f"UPDATE {table} SET {change}")
    rewrite = (
        f"PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = '{{}}' WHERE name = '{table}'"
    )
    alter(path, rewrite.format(strict.replace("STRICT,", "").replace("STRICT", "")))
    alter(path, f"UPDATE {table} SET {change}")
    alter(path, rewrite.format(strict))
    with pytest.raises(UserError, match="value in"), Database(path, read_only=True) as database:
        database.check_structure()
