import json

import pytest

from tests.support.cli import lammer_here
from tests.support.journals import alter

UNGUARDED = "PRAGMA writable_schema = ON; "
ADDITIONS = [
    "CREATE TRIGGER t BEFORE INSERT ON records BEGIN SELECT RAISE(IGNORE); END",
    "CREATE TRIGGER sqlite1stat1 AFTER INSERT ON records BEGIN SELECT 1; END",
    "CREATE VIEW v AS SELECT 1",
    "CREATE INDEX i ON records (raw)",
    "CREATE TABLE notes (a)",
]
CHANGES = [
    *(f"DROP TABLE {name}" for name in ("journals", "records", "statements", "set_aside")),
    "DROP TABLE journals; DROP TABLE records; DROP TABLE statements; DROP TABLE set_aside",
    "DROP INDEX statements_by_journal",
    "ALTER TABLE records ADD COLUMN note TEXT",
    "ALTER TABLE records RENAME COLUMN raw TO bytes",
    "ALTER TABLE records RENAME TO kept; CREATE VIEW records AS SELECT * FROM kept",
    UNGUARDED + "UPDATE sqlite_schema SET sql = 'CREATE nonsense' WHERE name = 'records'",
    UNGUARDED + "UPDATE sqlite_schema SET rootpage = 9999 WHERE name = 'records'",
]


def audit(path, *options):
    finished = lammer_here("audit", "--db", path, "--json", *options)
    assert not finished.stderr
    return finished.returncode, json.loads(finished.stdout)


@pytest.fixture
def path(database, maker):
    maker.play(50)
    assert audit(database.path)[0] == 0
    maker.play(150)
    database.close()
    return database.path


@pytest.mark.parametrize("options", [(), ("--resume",)], ids=["full", "resumed"])
@pytest.mark.parametrize("script", ADDITIONS + CHANGES)
def test_it_is_a_finding(path, script, options):
    alter(path, script)
    code, result = audit(path, *options)
    assert (code, [each["check"] for each in result["findings"]]) == (1, ["database"])
    assert bool(result["journals"]) == (script in ADDITIONS)


@pytest.mark.parametrize("options", [(), ("--resume",)], ids=["full", "resumed"])
def test_so_is_a_value_of_the_wrong_type(path, options):
    rewrite = UNGUARDED + "UPDATE sqlite_schema SET sql = replace(sql, '{}', '{}')"
    alter(path, rewrite.format("raw BLOB", "raw ANY"))
    alter(path, "UPDATE records SET raw = 5 WHERE number = 140")
    alter(path, rewrite.format("raw ANY", "raw BLOB"))
    code, result = audit(path, *options)
    assert (code, result["findings"][0]["check"]) == (1, "database")


def test_routine_upkeep_is_none(path):
    alter(path, "ANALYZE; VACUUM; REINDEX")
    assert audit(path)[0] == 0
