"""The audit of a whole database."""

from collections.abc import Callable, Sequence

from firmware.journal.records import Record
from host_tools.audit.findings import Report
from host_tools.audit.journal import JournalAudit
from host_tools.audit.live import LiveTable
from host_tools.audit.shapes import Setup, parse
from host_tools.errors import UserError
from host_tools.output.progress import progress_bar
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore


def audit_database(
    database: Database,
    keys: KeyStore,
    tables: Sequence[Callable[[], LiveTable]] = (),
    quiet: bool = False,
) -> list[Report]:
    """A report on the database as a whole, then one on each journal. `tables` ask live tables."""
    whole = Report()
    reports = [whole]
    with database.snapshot():
        # This first read fixes the snapshot, so no live head is older than what is stored.
        journals = database.journals()
        live = _ask(tables, whole)
        database.check_structure()
        if not journals:
            whole.add("database", None, "a journal", "none: an empty database proves nothing")
        for name, journal_id, rows in database.strays():
            found = f"{rows} row(s) of `{name}` for the unknown journal {journal_id}"
            whole.add("database", None, "every row in a listed journal", found)
        with progress_bar("Auditing", database.count_records(), shown=not quiet) as advance:
            for journal in journals:
                report = Report(_claimed_name(database.record(journal.id, 1)), journal.key_id[:40])
                reports.append(report)
                try:
                    key = keys.get(journal.key_id)
                except UserError as error:
                    report.errors.append(f"Not audited. {error}")
                    continue
                audit = JournalAudit(database, journal, key, report, advance)
                audit.run(live.pop(journal.key_id, None))
    for table in live.values():
        last = table.statement.number
        expected = f"the journal {table.key_id}, whose live table is at record {last}"
        whole.add("tail", 1, expected, "no such journal: it was deleted, or never synced here")
    return reports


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
