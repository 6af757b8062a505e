"""Where a sync keeps records: the audit database, and the site's second copy if it has one."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from host_tools.errors import UserError
from host_tools.journal.statement import Statement
from host_tools.store.database import Cursor, Database, Journal, SetAside, unusable


@dataclass(frozen=True)
class Delivery:
    """What a table sent, from after the record `start` up to `end`."""

    start: Cursor
    end: Cursor
    records: Sequence[tuple[int, bytes]] = ()
    set_aside: Sequence[SetAside] = ()
    statement: Statement | None = None


class Archive:
    """Shared by threads. Each use goes to the files that the paths name at that moment."""

    def __init__(self, *databases: Database) -> None:
        self._databases = databases
        self._lock = threading.Lock()
        self._waiting: deque[tuple[str, Delivery, Future[None]]] = deque()

    @classmethod
    def at(cls, path: Path, copy: Path | None = None) -> "Archive":
        first = Database(path, create=True)
        if copy and copy.exists() and copy.samefile(path):
            raise UserError(f"The copy must be another file than the database {path}.")
        return cls(first, Database(copy, create=True)) if copy else cls(first)

    def close(self) -> None:
        with self._lock:
            for database in self._databases:
                database.close()

    @contextmanager
    def reading(self, key_id: str) -> Iterator[tuple[Database, Journal]]:
        """Every other table waits meanwhile."""
        with self._using(self._databases[0]) as database:
            yield database, database.journal(key_id)

    def level(self, key_id: str) -> None:
        """Give each database what only the other holds of a journal."""
        for source, target in permutations(self._databases, 2):
            with self._using(source):
                journal = source.journal(key_id)
                with _followed(target), target.writing():
                    _fill(target, source, journal)

    def confirm(self, key_id: str, cursor: Cursor) -> None:
        """Raises UserError unless each database still reaches this record."""
        for database in self._databases:
            with self._using(database):
                _reaching(database, key_id, cursor)

    def store(self, key_id: str, delivery: Delivery) -> None:
        """When this returns, every database holds the delivery durably."""
        result: Future[None] = Future()
        self._waiting.append((key_id, delivery, result))
        with self._lock:
            if not result.done():
                self._store_all_waiting()
        result.result()

    def _store_all_waiting(self) -> None:
        """In one commit, as a disk flushes far less often than a busy floor has records."""
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        now = int(time.time())
        try:
            for database in self._databases:
                with _followed(database), database.writing():
                    _refuse_triggers(database)
                    for key_id, delivery, result in batch:
                        try:
                            if not result.done():
                                _add(database, key_id, delivery, now)
                        except UserError as error:  # before any write, and of this table alone
                            result.set_exception(error)
        except BaseException as error:
            for result in _undecided(batch):
                result.set_exception(error)
        for result in _undecided(batch):
            result.set_result(None)

    @contextmanager
    def _using(self, database: Database) -> Iterator[Database]:
        with self._lock, _followed(database):
            yield database


@contextmanager
def _followed(database: Database) -> Iterator[None]:
    try:
        database.follow_path()
        yield
    except (sqlite3.Error, OSError) as error:
        raise unusable(database.path, error) from None


def _undecided(batch: list[tuple[str, Delivery, Future[None]]]) -> list[Future[None]]:
    return [result for _, _, result in batch if not result.done()]


def _refuse_triggers(database: Database) -> None:
    if database.has_trigger():
        raise UserError(
            f"The database {database.path} has a trigger, which could lose records. "
            "Run lammer audit."
        )


def _add(database: Database, key_id: str, delivery: Delivery, now: int) -> None:
    journal = _reaching(database, key_id, delivery.start).id
    database.add_records(journal, delivery.records, delivery.end)
    for item in delivery.set_aside:
        database.add_set_aside(journal, item)
    if delivery.statement:
        database.add_statement(journal, delivery.start.number, delivery.statement, now)


def _reaching(database: Database, key_id: str, cursor: Cursor) -> Journal:
    journal = database.journal(key_id)
    if journal.cursor.number < cursor.number:
        raise UserError(
            f"The database {database.path} was deleted or replaced: it ends at record "
            f"{journal.cursor.number}, and had {cursor.number}. The table is asked again."
        )
    if journal.cursor.number == cursor.number and journal.cursor.tag != cursor.tag:
        raise UserError(
            f"The database {database.path} has another version of record {cursor.number}. "
            "Run lammer audit."
        )
    return journal


def _fill(target: Database, source: Database, origin: Journal) -> None:
    journal = target.journal(origin.key_id)
    last_shared = source.record(origin.id, journal.cursor.number)
    if last_shared and not last_shared.endswith(journal.cursor.tag):
        raise UserError(
            f"{source.path} and {target.path} differ at record {journal.cursor.number}. "
            "Run lammer audit on each."
        )
    end = max(journal.cursor, origin.cursor, key=lambda cursor: cursor.number)
    for first, last in [*target.missing(journal), (journal.cursor.number + 1, end.number)]:
        target.add_records(journal.id, source.records(origin.id, first, last), end)
    for item in source.set_aside(origin.id):
        target.add_set_aside(journal.id, item)
    # The audit takes statements in the order stored, so an earlier one cannot be put in late.
    held = {statement.signature: at for at, _, statement in target.statements(journal.id)}
    latest = max(held.values(), default=0)
    for at, number, statement in source.statements(origin.id):
        if at >= latest and statement.signature not in held:
            target.add_statement(journal.id, number, statement, at)
