"""The audit database's tables. A release only ever adds a step to MIGRATIONS."""

import sqlite3
from contextlib import closing
from functools import cache

APPLICATION_ID = 0x4C414D52  # "LAMR"

# Version 1 kept no order of arrival, so its journals count as having come one after another.
EARLIER_ARRIVALS = "SELECT id, id AS journal, 1 AS first, number AS last FROM journals"

# Step N takes a database from version N to N + 1. What tables signed is stored, but never a
# figure derived from it, so there is no figure to edit that an audit would not check.
MIGRATIONS = (
    (
        # `number`, `position` and `tag` say where the next sync carries on.
        """CREATE TABLE journals (
            id INTEGER PRIMARY KEY,
            key_id TEXT NOT NULL UNIQUE,
            number INTEGER NOT NULL,
            position INTEGER NOT NULL,
            tag BLOB NOT NULL
        ) STRICT""",
        """CREATE TABLE records (
            journal INTEGER NOT NULL REFERENCES journals,
            number INTEGER NOT NULL,
            raw BLOB NOT NULL,
            PRIMARY KEY (journal, number)
        ) STRICT, WITHOUT ROWID""",
        # `held` is the last record that the host had when the table made the statement.
        """CREATE TABLE statements (
            id INTEGER PRIMARY KEY,
            journal INTEGER NOT NULL REFERENCES journals,
            received_at INTEGER NOT NULL,
            held INTEGER NOT NULL,
            text TEXT NOT NULL,
            signature TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX statements_by_journal ON statements (journal, id)",
        # What a table sent that cannot join the chain. `reason` is 'damaged' or 'forked'.
        """CREATE TABLE set_aside (
            journal INTEGER NOT NULL REFERENCES journals,
            number INTEGER NOT NULL,
            reason TEXT NOT NULL,
            raw BLOB NOT NULL,
            UNIQUE (journal, number, raw)
        ) STRICT""",
    ),
    (
        # The order in which runs of records were stored, which is the export's order.
        """CREATE TABLE arrivals (
            id INTEGER PRIMARY KEY,
            journal INTEGER NOT NULL,
            first INTEGER NOT NULL,
            last INTEGER NOT NULL
        ) STRICT""",
        "CREATE INDEX arrivals_by_journal ON arrivals (journal)",
        f"INSERT INTO arrivals {EARLIER_ARRIVALS}",
    ),
)


def stored_version(connection: sqlite3.Connection) -> int:
    """Raises ValueError if the database is not one that this release can use."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    is_foreign = application != APPLICATION_ID
    if version < 0 or (is_foreign and connection.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise ValueError("it is not a Lammer audit database")
    if version > len(MIGRATIONS):
        raise ValueError(f"a later Lammer wrote it (schema {version}). Update Lammer")
    return int(version)


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the schema up to date, inside the caller's transaction."""
    for step in MIGRATIONS[stored_version(connection) :]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def alteration(connection: sqlite3.Connection, additions: bool = True) -> str | None:
    """The first way in which the schema is not what its version's migrations make, if any."""
    try:
        made, stored = _made_by(stored_version(connection)), _objects(connection)
    except sqlite3.DatabaseError as error:
        return _if_corrupt(error)
    for kind, name, _ in sorted(made - stored, key=lambda each: (each[0] != "table", each)):
        return f"its {kind} `{name}` is missing or not as Lammer made it"
    for kind, name, _ in sorted(stored - made) if additions else ():
        return f"it has the {kind} `{name[:40]}`, which Lammer did not make"
    return None


def damage(connection: sqlite3.Connection) -> str | None:
    """Reads the whole file, and checks each value's type."""
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return _if_corrupt(error)
    return None if verdict == "ok" else f"SQLite reports {verdict!r}"


def _if_corrupt(error: sqlite3.DatabaseError) -> str:
    if error.sqlite_errorcode & 255 != sqlite3.SQLITE_CORRUPT:
        raise error
    return f"SQLite reports {str(error)!r}"


def structural_fault(connection: sqlite3.Connection) -> str | None:
    return alteration(connection) or damage(connection)


def _objects(connection: sqlite3.Connection) -> set[tuple[str, str, str]]:
    """All but the statistics that ANALYZE leaves, which change no answer."""
    rows = connection.execute(
        "SELECT type, name, sql FROM sqlite_schema "
        "WHERE sql IS NULL OR sql NOT GLOB 'CREATE TABLE sqlite_stat[14](*'"
    )
    return {(str(kind), str(name), str(sql)) for kind, name, sql in rows}


@cache
def _made_by(version: int) -> set[tuple[str, str, str]]:
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[:version]:
            model.executescript(";".join(step))
        return _objects(model)
