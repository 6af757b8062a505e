"""The host's part of the demo: sync, audit and report."""

from pathlib import Path
from zoneinfo import ZoneInfo

from rich.console import Group

from host_tools.audit.database import audit_database
from host_tools.audit.findings import exit_code
from host_tools.audit.output import as_lines
from host_tools.demo.stage import Stage
from host_tools.link.client import Link
from host_tools.link.table_sync import TableSync
from host_tools.report import Scope, build_report
from host_tools.report.as_terminal import report_as_terminal
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore


def prove_play(stage: Stage, folder: Path) -> int:
    """Returns the audit's exit code."""
    console = stage.console
    keys = KeyStore(folder / "keys")
    keys.add(stage.table.folder.key())
    with Database(folder / "audit.db", create=True) as database:
        stage.heading("The host was away all that time. Now it syncs, and audits.")
        sync = TableSync(Link(stage.table.link_line, keys.get), database)
        sync.set_clock()
        sync.take_statement()
        console.print(f"{sync.cursor.number} records synced and acknowledged.")
        audits = audit_database(database, keys, [])
        for line in as_lines(audits):
            console.print(line)
        stage.pause()

        stage.heading("The report.")
        report = build_report(database, Scope(ZoneInfo("UTC"), 0), lambda _: None)
        console.print(Group(*report_as_terminal(report)))
    return exit_code(audits)
