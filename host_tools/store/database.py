"""The audit database: every record of every table, exactly as it was signed."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

from firmware import commands
from firmware.journal.records import FIRST_TAG
from host_tools.errors import UserError
from host_tools.journal.statement import Statement
from host_tools.store import schema

_BUSY_SECONDS = 30
# Far more than a table's whole memory, which is the most that one row can hold.
MAX_ROW_BYTES = 16 * 1024 * 1024
# A record's third byte is its kind, and two bits of its source.
_CONFIG_KINDS = bytes(b for b in range(256) if b >> 2 in (commands.CONFIG, commands.CONFIG_COPY))


@dataclass(frozen=True)
class Cursor:
    """The last record taken from a table: its number and tag, and the ring position after it."""

    number: int = 0
    position: int = 0
    tag: bytes = FIRST_TAG


@dataclass(frozen=True)
class Journal:
    id: int
    key_id: str
    cursor: Cursor


@dataclass(frozen=True)
class SetAside:
    number: int  # for damage, the first record that it hides
    reason: str
    raw: bytes


class Database:
    """One connection, for one thread at a time. With no path, it lives in memory."""

    def __init__(self, path: Path | None, create: bool = False, read_only: bool = False) -> None:
        if path and not create and not path.is_file():
            raise UserError(f"There is no audit database at {path}. `lammer sync` makes one.")
        self.path = path
        self._left: _FileState | None = None  # the file, as this connection last knew it
        self._log_left: _FileState | None = None  # and its log, if that could not be emptied
        self._open(create, read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()
        if isinstance(error, sqlite3.Error):
            raise unusable(self.path, error) from None

    def close(self) -> None:
        self._connection.close()

    def follow_path(self) -> None:
        """Open afresh, or make, whatever the path names, unless that is the file as it was left."""
        state = _file_state(self.path)
        if state and state == self._left:
            if self._log_left:
                self._settle()
            return
        self.close()
        is_other_file = not state or not self._left or state.identity != self._left.identity
        if is_other_file and self._log_left and self._log_left == _file_state(self._beside("-wal")):
            for ending in ("-wal", "-shm"):
                self._beside(ending).unlink(missing_ok=True)
        self._open(create=True, read_only=False)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which ends on the disk, in the file that the path names by then."""
        connection = self._connection
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            yield
        self._settle()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read as of one moment, while a sync goes on writing."""
        self._connection.execute("BEGIN")
        with self._connection:
            yield

    def journal(self, key_id: str) -> Journal:
        """The journal under this key, which is added if it is new."""
        query = "SELECT id, number, position, tag FROM journals WHERE key_id = ?"
        for id_, *cursor in self._connection.execute(query, (key_id,)).fetchall():
            return Journal(id_, key_id, Cursor(*cursor))
        with nullcontext() if self._connection.in_transaction else self.writing():
            self._connection.execute(
                "INSERT OR IGNORE INTO journals VALUES (NULL, ?, 0, 0, ?)", (key_id, FIRST_TAG)
            )
        return self.journal(key_id)

    def journals(self) -> list[Journal]:
        rows = self._connection.execute(
            "SELECT id, key_id, number, position, tag FROM journals ORDER BY id"
        )
        return [Journal(id_, key_id, Cursor(*cursor)) for id_, key_id, *cursor in rows]

    def add_records(self, journal: int, records: Iterable[tuple[int, bytes]], end: Cursor) -> None:
        """A record already held stays as it is: another sync of the same table may be ahead."""
        execute, insert = self._connection.execute, "INSERT OR IGNORE INTO records VALUES (?, ?, ?)"
        added = (
            number for number, raw in records if execute(insert, (journal, number, raw)).rowcount
        )
        for _, pairs in groupby(enumerate(added), lambda pair: pair[1] - pair[0]):
            run = [number for _, number in pairs]
            execute("INSERT INTO arrivals VALUES (NULL, ?, ?, ?)", (journal, run[0], run[-1]))
        self._connection.execute(
            "UPDATE journals SET number = ?, position = ?, tag = ? WHERE id = ? AND number <= ?",
            (end.number, end.position, end.tag, journal, end.number),
        )

    def arrivals(self, journal: int) -> list[tuple[int, int, int]]:
        """(first record, last record, place in the order of arrival) for each run stored."""
        is_old = schema.stored_version(self._connection) == 1
        source = f"({schema.EARLIER_ARRIVALS})" if is_old else "arrivals"
        query = f"SELECT first, last, id FROM {source} WHERE journal = ?"
        return self._connection.execute(query, (journal,)).fetchall()

    def records(
        self, journal: int, first: int | None = None, last: int = 2**63 - 1
    ) -> Iterator[tuple[int, bytes]]:
        """(number, bytes) in order, read as they are needed."""
        return self._connection.execute(
            "SELECT number, raw FROM records WHERE journal = ? AND number BETWEEN ? AND ? "
            "ORDER BY number",
            (journal, -(2**63) if first is None else first, last),
        )

    def record(self, journal: int, number: int) -> bytes | None:
        rows = self._connection.execute(
            "SELECT raw FROM records WHERE journal = ? AND number = ?", (journal, number)
        ).fetchall()
        return next((bytes(raw) for (raw,) in rows), None)

    def missing(self, journal: Journal) -> list[tuple[int, int]]:
        """The first and last number of each run of records that it lacks, up to its cursor."""
        last = journal.cursor.number
        if self._count(journal.id, 1, last) == last:
            return []
        return self._connection.execute(
            "SELECT before + 1, number - 1 FROM (SELECT number, "
            "lag(number, 1, 0) OVER (ORDER BY number) AS before FROM (SELECT number FROM records "
            "WHERE journal = :id AND number BETWEEN 1 AND :last UNION ALL SELECT :last + 1)"
            ") WHERE number > before + 1",
            {"id": journal.id, "last": last},
        ).fetchall()

    def holds_bytes(self, journal: int, first: int, count: int) -> bool:
        """Whether the records from this one on take that many bytes."""
        lengths = (len(raw) for _, raw in self.records(journal, first))
        return any(total >= count for total in accumulate(lengths))

    def configs(self, journal: int, first: int = 1) -> Iterator[tuple[int, bytes]]:
        """As `records`, but only those that hold a configuration or a copy of one."""
        return self._connection.execute(
            "SELECT number, raw FROM records WHERE journal = ? AND number >= ? "
            "AND instr(?, substr(raw, 3, 1)) ORDER BY number",
            (journal, first, _CONFIG_KINDS),
        )

    def config_ahead(self, journal: int, first: int) -> tuple[int, bytes] | None:
        """The copy that shows which configuration held at record `first`, if one does."""
        number, raw = next(self.configs(journal, first), (0, b""))
        is_copy = len(raw) > 2 and raw[2] >> 2 == commands.CONFIG_COPY
        is_whole = is_copy and self._count(journal, first, number) == number - first + 1
        return (number, raw) if is_whole else None

    def add_statement(
        self, journal: int, held: int, statement: Statement, received_at: int | None = None
    ) -> None:
        at = int(time.time()) if received_at is None else received_at
        self._connection.execute(
            "INSERT INTO statements (journal, received_at, held, text, signature) "
            "VALUES (?, ?, ?, ?, ?)",
            (journal, at, held, statement.text, statement.signature),
        )

    def statements(self, journal: int) -> Iterator[tuple[int, int, Statement]]:
        """(Unix time received, last record held then, statement), in the order received."""
        rows = self._connection.execute(
            "SELECT received_at, held, text, signature FROM statements WHERE journal = ? "
            "ORDER BY id",
            (journal,),
        )
        return ((at, held, Statement(text, signature)) for at, held, text, signature in rows)

    def add_set_aside(self, journal: int, item: SetAside) -> None:
        self._connection.execute(
            "INSERT OR IGNORE INTO set_aside VALUES (?, ?, ?, ?)",
            (journal, item.number, item.reason, item.raw),
        )

    def set_aside(self, journal: int) -> list[SetAside]:
        rows = self._connection.execute(
            "SELECT number, reason, raw FROM set_aside WHERE journal = ? ORDER BY number",
            (journal,),
        )
        return [SetAside(*row) for row in rows]

    def set_aside_summary(self, journal: int) -> Iterator[tuple[str, int, int, int]]:
        """(reason, rows, lowest number, highest number) for each reason."""
        return self._connection.execute(
            "SELECT reason, count(*), min(number), max(number) FROM set_aside WHERE journal = ? "
            "GROUP BY reason",
            (journal,),
        )

    def count_records(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM records").fetchone()[0])

    def strays(self) -> Iterator[tuple[str, int, int]]:
        """(SQL table, journal ID, rows) for the rows that belong to no listed journal."""
        for name in ("records", "statements", "set_aside"):
            yield from self._connection.execute(
                # It hops from one journal to the next by the index, so as not to read every row.
                f"WITH RECURSIVE named(at) AS (SELECT min(journal) FROM {name} UNION ALL "
                f"SELECT (SELECT min(journal) FROM {name} WHERE journal > at) FROM named "
                f"WHERE at IS NOT NULL) SELECT '{name}', journal, count(*) FROM {name} WHERE "
                "journal IN (SELECT at FROM named EXCEPT SELECT id FROM journals) GROUP BY journal"
            )

    def alteration(self, additions: bool = True) -> str | None:
        return schema.alteration(self._connection, additions)

    def damage(self) -> str | None:
        return schema.damage(self._connection)

    def check_structure(self) -> None:
        """Reads the whole file. If this returns, every value has the type that the schema gives."""
        if fault := schema.structural_fault(self._connection):
            raise UserError(f"The database {self.path} is damaged or was altered: {fault}.")

    def has_trigger(self) -> bool:
        query = "SELECT 1 FROM sqlite_schema WHERE type = 'trigger'"
        return bool(self._connection.execute(query).fetchall())

    def copy_over(self, target: "Database") -> None:
        """As of one moment, and in one transaction of the target's."""
        self._connection.backup(target._connection, progress=_give_up_if_busy)
        target._settle()

    def make_single_file(self) -> None:
        """So that reading it leaves nothing beside it. A sync undoes this."""
        self._connection.execute("PRAGMA journal_mode = DELETE")

    def _settle(self) -> None:
        """Empty the write-ahead log, as it would be laid over a file put in this one's place."""
        connection = self._connection
        # A reader can prevent that. It is not waited for: `follow_path` tries again.
        connection.execute("PRAGMA busy_timeout = 0")
        try:
            (is_busy, *_) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            connection.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")
        self._log_left = _file_state(self._beside("-wal")) if is_busy else None
        state = _file_state(self.path)
        if not state or not self._left or state.identity != self._left.identity:
            raise UserError(f"The database {self.path} was deleted or replaced during a write.")
        self._left = state

    def _beside(self, ending: str) -> Path:
        return Path(f"{self.path and self.path.resolve()}{ending}")

    def _count(self, journal: int, first: int, last: int) -> int:
        query = "SELECT count(*) FROM records WHERE journal = ? AND number BETWEEN ? AND ?"
        return int(self._connection.execute(query, (journal, first, last)).fetchone()[0])

    def _open(self, create: bool, read_only: bool) -> None:
        try:
            if self.path and create and not self.path.exists():
                self.path.touch()
            # Before it is opened, so that a file swapped in meanwhile is noticed.
            self._left = _file_state(self.path)
            self._connection = sqlite3.connect(
                _address(self.path, read_only),
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            self._prepare(create, read_only)
        except (sqlite3.Error, ValueError, OSError) as error:
            self._left = None
            raise unusable(self.path, error) from None

    def _prepare(self, create: bool, read_only: bool) -> None:
        connection = self._connection
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
        # Damaged text must reach the check of its signature, not stop the reading.
        connection.text_factory = lambda data: data.decode(errors="replace")
        version = schema.stored_version(connection)
        if not version and not create:
            raise ValueError("it is not a Lammer audit database")
        if read_only:  # a broken schema would stop the rest, and is for the audit to report
            return
        connection.execute("PRAGMA foreign_keys = ON")
        # A record is acknowledged after its commit, so a commit must survive a power cut.
        connection.execute("PRAGMA synchronous = FULL")
        if create:
            connection.execute("PRAGMA journal_mode = WAL")
        if version < len(schema.MIGRATIONS):
            with self.writing():
                schema.migrate(connection)


def unusable(path: Path | None, error: Exception) -> UserError:
    cause = error.strerror if isinstance(error, OSError) else error
    return UserError(f"Cannot use the database {path}: {cause}.")


class _FileState(NamedTuple):
    identity: tuple[int, int] = (0, 0)
    size: int = 0
    changed_at: int = 0


def _file_state(path: Path | None) -> _FileState | None:
    if path is None:
        return _FileState()
    try:
        found = path.stat()
    except OSError:
        return None
    return _FileState((found.st_dev, found.st_ino), found.st_size, found.st_ctime_ns)


def _give_up_if_busy(status: int, *_: int) -> None:
    """Python would try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program keeps it locked")


def _address(path: Path | None, read_only: bool) -> str:
    if path is None:
        return ":memory:"
    path = path.resolve()
    if not read_only:
        return path.as_uri()
    # A reader needs the write-ahead log's side files, and cannot make them on read-only media.
    is_archived = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return path.as_uri() + ("?immutable=1" if is_archived else "?mode=ro")
