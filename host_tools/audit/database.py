"""The audit of a whole database."""

from collections.abc import Callable, Sequence

from firmware.journal.records import Record
from host_tools.audit.findings import Report
from host_tools.audit.journal import JournalAudit
from host_tools.audit.live import LiveTable
from host_tools.audit.marks import MarkFile
from host_tools.audit.shapes import Setup, parse
from host_tools.errors import UserError
from host_tools.output.progress import progress_bar
from host_tools.store.database import Database, Journal
from host_tools.store.keys import KeyStore


def audit_database(
    database: Database,
    keys: KeyStore | None,
    tables: Sequence[Callable[[], LiveTable]] = (),
    quiet: bool = False,
    *,
    resume: bool = False,
    mark: bool = False,
) -> list[Report]:
    """A report on the database as a whole, then one on each journal. `tables` ask live tables.

    With `resume`, each journal is audited from its mark. With `mark`, the marks are moved on.
    `keys` is None only for a verified extract, whose signer checked the tags and signatures.
    """
    audit = _Audit(database, keys, resume, mark)
    with database.snapshot():
        # This first read fixes the snapshot, so no live head is older than what is stored.
        if audit.stops_at(database.alteration(), database.alteration(additions=False)):
            return audit.reports
        try:
            audit.run(_ask(tables, audit.whole), quiet)
        except Exception:
            # A resumed audit has not read the whole file, so damage is met where it lies.
            if audit.is_sound():
                raise
    return audit.reports


class _Audit:
    def __init__(self, database: Database, keys: KeyStore | None, resume: bool, mark: bool) -> None:
        self.whole = Report()
        self.reports = [self.whole]
        self._database = database
        self._keys = keys
        self._resume = resume
        self._mark = mark
        self._is_sound: bool | None = None

    def stops_at(self, fault: str | None, fatal: str | None) -> bool:
        if fault:
            self.whole.add("database", None, "the file as Lammer made it", fault)
        if fatal:
            self.whole.note("The audit stopped there. Restore a backup, and audit that.")
        return bool(fatal)

    def is_sound(self) -> bool:
        if self._is_sound is None:
            damage = self._database.damage()
            self._is_sound = not self.stops_at(damage, damage)
        return self._is_sound

    def run(self, live: dict[str, LiveTable], quiet: bool) -> None:
        database, whole = self._database, self.whole
        if not self._resume and not self.is_sound():
            return
        journals = database.journals()
        if not journals:
            whole.add("database", None, "a journal", "none: an empty database proves nothing")
        for name, journal_id, rows in database.strays():
            found = f"{rows} row(s) of `{name}` for the unknown journal {journal_id}"
            whole.add("database", None, "every row in a listed journal", found)
        with progress_bar("Auditing", database.count_records(), shown=not quiet) as advance:
            for journal in journals:
                self._audit(journal, live, advance)
        for table in live.values():
            last = table.statement.number
            expected = f"the journal {table.key_id}, whose live table is at record {last}"
            whole.add("tail", 1, expected, "no such journal: it was deleted, or never synced here")

    def _audit(
        self, journal: Journal, live: dict[str, LiveTable], advance: Callable[[int], None]
    ) -> None:
        report = Report(_claimed_name(self._database.record(journal.id, 1)), journal.key_id[:40])
        self.reports.append(report)
        if self._keys is None:
            JournalAudit(self._database, journal, None, report, advance).run(None)
            return
        try:
            key = self._keys.get(journal.key_id)
        except UserError as error:
            report.errors.append(f"Not audited. {error}")
            return
        audit = JournalAudit(self._database, journal, key, report, advance)
        file = MarkFile(self._keys.folder / f"{journal.key_id}.mark", key)
        if self._resume and not ((mark := file.read()) and audit.resume(mark)):
            report.note(
                f"Audited in full: the database is not as it was when record {mark.number} was "
                "verified. It has been rewound, replaced or changed."
                if mark
                else "Audited in full: there is no verified point to resume from."
            )
            if not self.is_sound():
                return
        text = audit.run(live.pop(journal.key_id, None))
        is_clean = not report.findings and not self.whole.findings
        try:
            # What a full audit has found, a resumed one must not pass over.
            if self._mark and (is_clean or not report.resumed_from):
                file.write(text if is_clean else None)
        except OSError as error:
            if self._resume:
                report.note(f"Cannot keep the verified point in {file.path}: {error.strerror}.")


def _ask(tables: Sequence[Callable[[], LiveTable]], whole: Report) -> dict[str, LiveTable]:
    answers = {}
    with progress_bar("Asking the tables", len(tables), shown=bool(tables)) as advance:
        for ask in tables:
            try:
                table = ask()
                answers[table.key_id] = table
            except UserError as error:
                whole.errors.append(str(error))
            advance(1)
    return answers


def _claimed_name(first_record: bytes | None) -> str | None:
    """A label for a journal that may turn out unprovable. A sound configuration replaces it."""
    try:
        return parse(Setup, Record(first_record or b"").text).table
    except ValueError:
        return None
