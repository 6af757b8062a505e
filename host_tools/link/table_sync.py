"""Copies one table's journal into the database, each record exactly once."""

import time

from firmware.journal import records
from firmware.journal.records import TAG_BYTES
from host_tools.journal.chain import Chain
from host_tools.journal.statement import Statement
from host_tools.link.client import Link, LinkLost
from host_tools.link.salvage import salvage
from host_tools.store.database import Cursor, Database

_STALL_SECONDS = 0.5
_MOST_STALLS = 20
_COMMIT_RECORDS = 2000

NumberedRecord = tuple[int, bytes]


class TableSync:
    """Lasts for one session. After LinkLost, make a new Link and a new TableSync.

    `diverged` means that the table's journal is no longer the one in the database. What it sends
    is then set aside as evidence and never acknowledged, so the table keeps it too.
    """

    def __init__(self, link: Link, database: Database) -> None:
        self.link = link
        self.diverged = False
        self._database = database
        self._chain = Chain(link.key)
        self.statement = link.statement()
        journal = database.journal(link.key_id)
        self.journal = journal.id
        self.cursor = journal.cursor
        self._uncommitted: list[NumberedRecord] = []
        self._acknowledged = int(self.statement.facts["acked_number"])
        self._ring_size = int(self.statement.facts["size"])
        self._partial = b""
        if self._contradicts(self.statement):
            self._salvage()
        else:
            self._restart_stream()

    @property
    def locked(self) -> str | None:
        """Why the table is locked, if it is."""
        reason: str | None = self.statement.facts["locked"]
        return reason

    def set_clock(self) -> bool:
        """False if the table refuses, as a locked or full one does."""
        return self.link.command(f"clock {int(time.time())}") is None

    def receive(self, timeout: float) -> list[NumberedRecord]:
        """The sound records that arrive within `timeout` seconds. `commit` stores them."""
        if self.diverged:
            self.link.take_stream(timeout)
            return []
        data = self._partial + self.link.take_stream(timeout)
        received: list[NumberedRecord] = []
        at = 0
        while len(data) - at >= 2:
            length = records.stated_length(data[at : at + 2])
            raw = data[at : at + length]
            if len(raw) < length:
                break
            number = self.cursor.number + 1
            if not self._chain.holds(self.cursor.tag, number, raw):
                self._uncommitted += received
                return received + self._salvage()
            received.append((number, raw))
            position = (self.cursor.position + length) % self._ring_size
            self.cursor = Cursor(number, position, raw[-TAG_BYTES:])
            at += length
        self._partial = data[at:]
        self._uncommitted += received
        if self.link.stream_has_gap:
            self._restart_stream()
        return received

    def catch_up(self, number: int | None = None) -> list[NumberedRecord]:
        """Receive up to this record, or up to the last that the table is known to have."""
        number = self.link.table_number if number is None else number
        received = []
        stalls = 0
        progressed_at = self.link.line.now()
        while self.cursor.number < number and not self.diverged:
            had = (self.cursor, len(self._partial))
            received += self.receive(0.05)
            if len(self._uncommitted) >= _COMMIT_RECORDS:
                self.commit()
            if had != (self.cursor, len(self._partial)):
                stalls = 0 if had[0] != self.cursor else stalls
                progressed_at = self.link.line.now()
            elif self.link.line.now() - progressed_at > _STALL_SECONDS:
                stalls += 1
                received += self._unstick(stalls)
                progressed_at = self.link.line.now()
        return received

    def commit(self) -> None:
        """Store what has arrived, and only then let the table forget it."""
        self._store()
        if self.cursor.number > self._acknowledged and not self.diverged and not self.locked:
            self.link.acknowledge(self.cursor.number, self.cursor.position)
            self._acknowledged = self.cursor.number

    def take_statement(self) -> list[NumberedRecord]:
        """Store the table's signed head and meters, with every record that they cover."""
        self._store()
        held = self.cursor.number
        statement = self.statement = self.link.statement()
        if self.diverged or self._contradicts(statement):
            return self._salvage()
        received = self.catch_up(statement.number)
        self.commit()
        if not self.diverged:
            self._database.add_statement(self.journal, held, statement)
        return received

    def _contradicts(self, statement: Statement) -> bool:
        if statement.number == self.cursor.number:
            return statement.tag != self.cursor.tag
        return statement.number < self.cursor.number

    def _store(self) -> None:
        if self._uncommitted:
            with self._database.writing():
                self._database.add_records(self.journal, self._uncommitted, self.cursor)
            self._uncommitted = []

    def _restart_stream(self) -> None:
        self._partial = b""
        self.link.stream_from(self.cursor.position)

    def _unstick(self, stalls: int) -> list[NumberedRecord]:
        if stalls > _MOST_STALLS:
            raise LinkLost("The table's records do not get through.")
        statement = self.link.statement()
        if (self.cursor.position + len(self._partial)) % self._ring_size == statement.position:
            # The table has sent all it has, and that does not end in a whole record.
            return self._salvage()
        self._restart_stream()
        return []

    def _salvage(self) -> list[NumberedRecord]:
        self._store()
        result = salvage(self.link, self._database, self.journal, self.cursor)
        self.statement = result.statement
        self.diverged = result.diverged
        self.cursor = result.cursor
        if not self.diverged:
            self._restart_stream()
        return result.added
