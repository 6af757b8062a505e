"""The audit of one journal, in one pass over its records and statements."""

from collections.abc import Callable
from functools import partial

from host_tools.audit.findings import Report, span
from host_tools.audit.heads import Heads
from host_tools.audit.live import LiveTable
from host_tools.audit.replay import Replay
from host_tools.store.database import Database, Journal

_RECORDS_A_STEP = 1000
_LIVE = "the live table's statement"


class JournalAudit:
    def __init__(
        self,
        database: Database,
        journal: Journal,
        key: bytes,
        report: Report,
        advance: Callable[[int], None],
    ) -> None:
        self._database = database
        self._journal = journal
        self._report = report
        self._advance = advance
        self._replay = Replay(key, report)
        self._heads = Heads(key, self._replay, partial(database.record, journal.id), report)
        self._rows = database.records(journal.id)
        self._next_row = next(self._rows, None)

    def run(self, live: LiveTable | None) -> None:
        report = self._report
        if self._next_row is None:
            report.add("chain", 1, "records", "none: an empty journal proves nothing")
        self._check_statements()
        self._replay_up_to(None)
        self._check_cursor()
        self._check_set_aside()
        if live:
            self._check_live(live)
        self._replay.finish()
        last = self._replay.links.number
        if report.signed_head < last and not report.findings:
            report.note(
                f"No statement covers {span(report.signed_head + 1, last)} yet, as is normal "
                "during a sync."
            )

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
        for index, (_, held, statement) in enumerate(self._database.statements(self._journal.id)):
            name = f"statement {index + 1}"
            if head := self._heads.read(statement, name):
                self._replay_up_to(head.number)
                self._heads.check(head, held, name)
        if not self._report.statements:
            expected = "the table's signed statement of its last record and its meters"
            self._report.add("statement", None, expected, "none: run `lammer sync`")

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
