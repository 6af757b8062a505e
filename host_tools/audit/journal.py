"""The audit of one journal, in one pass over its records and statements."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from firmware.journal.records import TAG_BYTES, Record
from host_tools.audit.findings import Report, Wrong, span
from host_tools.audit.heads import Heads
from host_tools.audit.links import LAST_NUMBER
from host_tools.audit.live import LiveTable
from host_tools.audit.marks import Mark, text_of
from host_tools.audit.replay import Replay
from host_tools.audit.shapes import Head
from host_tools.store.database import Cursor, Database, Journal

_RECORDS_A_STEP = 1000
_LIVE = "the live table's statement"


class JournalAudit:
    def __init__(
        self,
        database: Database,
        journal: Journal,
        key: bytes | None,
        report: Report,
        advance: Callable[[int], None],
    ) -> None:
        self._database = database
        self._journal = journal
        self._report = report
        self._advance = advance
        self._replay = Replay(key, report, self._config_at)
        self._heads = Heads(key, self._replay, partial(database.record, journal.id), report)
        self._statements = database.statements(journal.id)
        self._last_statement = 0, ""  # its place and its signature
        self._next_head: Head | None = None
        self._read_from(None)

    def resume(self, mark: Mark) -> bool:
        """Go on after the mark, unless the database is no longer the one that it was made of."""
        if not self._agrees_with(mark):
            return False
        links, report = self._replay.links, self._report
        since = islice(self._since_start(mark), 1, None)
        self._replay.resume(mark.replay, ((number, Record(raw)) for number, raw in since))
        links.number, links.tag, links.length = mark.number, bytes.fromhex(mark.tag), mark.length
        report.resumed_from = report.signed_head = self._heads.highest = mark.number
        self._heads.ring_size = mark.ring_size
        self._statements = islice(self._statements, mark.statements, None)
        self._last_statement = mark.statements, mark.signature
        self._read_from(mark.number + 1)
        self._advance(mark.number)
        return True

    def run(self, live: LiveTable | None) -> bytes | None:
        """Returns the mark of the last statement, which is good only if there is no finding."""
        report = self._report
        if self._next_row is None and not report.resumed_from:
            report.add("chain", 1, "records", "none: an empty journal proves nothing")
        self._check_statements()
        # The live table may show a lock mended, but nothing stored would tell the next audit so.
        mark = None if report.findings or self._heads.locks else self._mark()
        self._replay_up_to(None)
        self._check_cursor()
        self._check_set_aside()
        if live:
            self._check_live(live)
        self._heads.finish()
        self._replay.finish()
        last = self._replay.links.number
        if report.signed_head < last and not report.findings:
            report.note(
                f"No statement covers {span(report.signed_head + 1, last)} yet, as is normal "
                "during a sync."
            )
        return mark

    def _mark(self) -> bytes | None:
        links, state = self._replay.links, self._replay.state()
        if state is None:
            return None
        (count, signature), size = self._last_statement, self._heads.ring_size
        return text_of(
            Mark(count, signature, size, links.number, links.tag.hex(), links.length, state)
        )

    def _agrees_with(self, mark: Mark) -> bool:
        """The records that are played again must be sound, since they chain up to its tag."""
        database, id_, holds = self._database, self._journal.id, self._replay.links.chain.holds
        marked = islice(database.statements(id_), mark.statements - 1, mark.statements)
        return (
            [statement.signature for _, _, statement in marked] == [mark.signature]
            and next(database.records(id_), (0,))[0] == 1
            and not database.missing(replace(self._journal, cursor=Cursor(mark.number)))
            and (database.record(id_, mark.number) or b"")[-TAG_BYTES:].hex() == mark.tag
            and all(
                holds(before[-TAG_BYTES:], *row)
                for (_, before), row in pairwise(self._since_start(mark))
            )
        )

    def _since_start(self, mark: Mark) -> Iterator[tuple[int, bytes]]:
        return self._database.records(self._journal.id, mark.replay.play.start, mark.number)

    def _config_at(self, number: int, before: bytes | None) -> bytes | None:
        """The table's next copy. Failing that the one before, if no paytable has been added."""
        if self._report.more_findings:  # each look ahead may read the whole journal
            return None
        if ahead := self._database.config_ahead(self._journal.id, number):
            tag = (self._database.record(self._journal.id, ahead[0] - 1) or b"")[-TAG_BYTES:]
            with suppress(ValueError):
                if ahead[0] <= LAST_NUMBER and self._replay.links.chain.holds(tag, *ahead):
                    return Record(ahead[1]).text
        paytables = (self._next_head and self._next_head.meters) or {}
        if before is None or paytables.keys() - self._replay.meters.sets.keys():
            return None
        self._report.note(
            f"No copy shows the configuration at record {number}, so the one before is assumed."
        )
        return before

    def _read_from(self, first: int | None) -> None:
        self._rows = self._database.records(self._journal.id, first)
        self._next_row = next(self._rows, None)

    def _replay_up_to(self, last: int | None) -> None:
        while self._next_row:
            number, raw = self._next_row
            if last is not None and number > last:
                return
            self._replay.take(number, raw)
            self._next_row = next(self._rows, None)
            if self._report.records % _RECORDS_A_STEP == 0:
                self._advance(_RECORDS_A_STEP)

    def _check_statements(self) -> None:
        lag = None
        first = self._last_statement[0] + 1
        for place, (received, held, statement) in enumerate(self._statements, first):
            name, self._last_statement = f"statement {place}", (place, statement.signature)
            if head := self._heads.read(statement, name):
                self._next_head = head
                self._replay_up_to(head.number)
                self._heads.check(head, held, name, more_records=self._next_row is not None)
                lag = self._replay.clock.lag(received)
                self._add_clock(self._replay.clock.receive(received), name)
        # A host that comes back may take a statement before it sets the clock, so only the last.
        self._add_clock(lag, "the last statement")
        if not self._last_statement[0]:
            expected = "the table's signed statement of its last record and its meters"
            self._report.add("statement", None, expected, "none: run `lammer sync`")

    def _add_clock(self, wrong: Wrong | None, name: str) -> None:
        if wrong:
            expected, found = wrong
            self._report.add("clock", self._replay.links.number, expected, f"{found}, in {name}")

    def _check_cursor(self) -> None:
        cursor = self._journal.cursor
        links = self._replay.links
        size = self._heads.ring_size
        position = links.length % size if size and links.unbroken else cursor.position
        if cursor.number != links.number:
            expected = f"records up to {cursor.number}, where the last sync stopped"
            self._report.add("tail", links.number, expected, f"the last is record {links.number}")
        elif links.unbroken and (cursor.tag, cursor.position) != (links.tag, position):
            expected = f"the sync's cursor at position {position} with the tag {links.tag.hex()}"
            found = f"position {cursor.position} and the tag {cursor.tag.hex()[:40]}"
            self._report.add("tail", links.number, expected, found)

    def _check_set_aside(self) -> None:
        for reason, rows, first, last in self._database.set_aside_summary(self._journal.id):
            if reason == "forked":
                found = (
                    f"a second version of {span(first, last)}, also signed: the table's memory "
                    "was rolled back to an older image, and it played on"
                )
                self._report.add("rollback", first, "one version of each record", found)
            else:
                found = f"{reason[:40]} memory, set aside by the sync in {rows} place(s) from here"
                self._report.add("memory", first, "sound records in the table's memory", found)

    def _check_live(self, live: LiveTable) -> None:
        """Carry the replay on through what the table still holds, up to its fresh head."""
        report = self._report
        report.asked_live = True
        head = self._heads.read(live.statement, _LIVE)
        if head is None:
            return
        held = self._replay.links.number
        if head.acked_number > held:
            expected = f"{span(held + 1, head.acked_number)}, which a host has acknowledged"
            report.add("tail", held + 1, expected, "cut off, or synced into another database")
            return
        for number, raw in live.records:
            if number > held:
                self._replay.take(number, raw)
        if head.number > held:
            report.note(f"Read {span(held + 1, head.number)} from the table. Sync to store them.")
        self._heads.check(head, held, _LIVE)
        self._add_clock(self._replay.clock.receive(int(time.time())), _LIVE)
