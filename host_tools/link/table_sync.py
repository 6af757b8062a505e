"""Copies one table's journal into the database, each record exactly once."""

import time

from firmware.journal import records
from firmware.journal.records import MIN_BYTES, TAG_BYTES
from host_tools.journal.chain import Chain
from host_tools.journal.statement import Statement
from host_tools.link.client import Link, LinkLost
from host_tools.link.salvage import salvage
from host_tools.store.archive import Archive, Delivery
from host_tools.store.database import Cursor, Database

_MOST_STALLS = 20
_COMMIT_RECORDS = 2000

NumberedRecord = tuple[int, bytes]


class TableSync:
    """Lasts for one session. After LinkLost, make a new Link and a new TableSync.

    `diverged` means that the table's journal is no longer the one in the database. What it sends
    is then set aside as evidence and never acknowledged, so the table keeps it too. `gaps` are the
    first and last numbers of what the database lacks, and `old_gaps` what it lacked at the start.
    """

    def __init__(self, link: Link, archive: Archive | Database) -> None:
        self.link = link
        self.diverged = False
        self.archive = archive if isinstance(archive, Archive) else Archive(archive)
        self._chain = Chain(link.key)
        self.statement = link.statement()
        self._acknowledged = int(self.statement.facts["acked_number"])
        self._ring_size = int(self.statement.facts["size"])
        self.cursor = self._stored = Cursor()
        self.gaps: list[tuple[int, int]] = []
        self._lacks_config = self._may_fill_a_gap = False
        self.archive.level(link.key_id)
        self._take_stock()
        self.old_gaps = self.gaps
        self._uncommitted: list[NumberedRecord] = []
        self._partial = b""
        if self._contradicts(self.statement) or self._may_fill_a_gap:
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

    def ask_for_config(self) -> None:
        """Have the table repeat its configuration, if a gap may hide it."""
        if self._lacks_config:
            refusal = self.link.command("config-copy")
            self._lacks_config = refusal is not None and refusal.code == "journal-full"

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
            elif self.link.has_stalled(progressed_at):
                stalls += 1
                received += self._unstick(stalls)
                progressed_at = self.link.line.now()
        return received

    def commit(self) -> None:
        """Store what has arrived, and only then let the table forget it."""
        self._store()
        if self.cursor.number > self._acknowledged and not self.diverged and not self.locked:
            self.archive.confirm(self.link.key_id, self.cursor)
            self.link.acknowledge(self.cursor.number, self.cursor.position)
            self._acknowledged = self.cursor.number

    def take_statement(self) -> list[NumberedRecord]:
        """Store the table's signed head and meters, with every record that they cover."""
        self._store()
        held = self.cursor
        statement = self.statement = self.link.statement()
        if self.diverged or self._contradicts(statement):
            return self._salvage()
        received = self.catch_up(statement.number)
        self.commit()
        if not self.diverged:
            self.archive.store(self.link.key_id, Delivery(held, held, statement=statement))
        return received

    def _contradicts(self, statement: Statement) -> bool:
        if statement.number == self.cursor.number:
            return statement.tag != self.cursor.tag
        return statement.number < self.cursor.number

    def _take_stock(self) -> None:
        with self.archive.reading(self.link.key_id) as (database, journal):
            self.journal = journal.id
            self.cursor = self._stored = journal.cursor
            self.gaps = database.missing(journal)
            after = self.gaps[-1][1] + 1 if self.gaps else 1
            self._lacks_config = bool(self.gaps) and not any(database.configs(journal.id, after))
            # Damage stays damage, and a record is overwritten once a ring's worth has followed it.
            damaged = {item.number for item in database.set_aside(journal.id)}
            room = self._ring_size - MIN_BYTES - TAG_BYTES
            self._may_fill_a_gap = any(
                first not in damaged and not database.holds_bytes(journal.id, last + 1, room)
                for first, last in self.gaps
            )

    def _stored_record(self, number: int) -> bytes | None:
        with self.archive.reading(self.link.key_id) as (database, journal):
            return database.record(journal.id, number)

    def _store(self) -> None:
        if self._uncommitted:
            delivery = Delivery(self._stored, self.cursor, self._uncommitted)
            self.archive.store(self.link.key_id, delivery)
            self._uncommitted, self._stored = [], self.cursor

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
        reach_back = self._may_fill_a_gap or self.cursor.number < self._acknowledged
        result = salvage(self.link, self._stored_record, self.cursor, reach_back)
        self.archive.store(
            self.link.key_id,
            Delivery(self.cursor, result.cursor, result.added, result.set_aside, result.statement),
        )
        self.statement = result.statement
        self.diverged = result.diverged
        self._take_stock()
        if not self.diverged:
            self._restart_stream()
        return result.added
