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


class BackOffice:
    def __init__(self, folder: Path, database: Database) -> None:
        self._keys = KeyStore(folder / "keys")
        self._database = database

    def sync(self, stage: Stage) -> None:
        self._keys.add(stage.table.folder.key())
        stage.heading("The host was away all that time. Now it syncs.")
        sync = TableSync(Link(stage.table.link_line, self._keys.get), self._database)
        sync.set_clock()
        sync.take_statement()
        stage.console.print(f"{sync.cursor.number} records synced and acknowledged.")

    def prove_play(self, stage: Stage) -> int:
        """Returns the audit's exit code."""
        stage.heading("The audit.")
        audits = audit_database(self._database, self._keys, [])
        for line in as_lines(audits):
            stage.console.print(line)
        stage.pause()
        stage.heading("The report.")
        report = build_report(self._database, Scope(ZoneInfo("UTC"), 0), lambda _: None)
        stage.console.print(Group(*report_as_terminal(report)))
        return exit_code(audits)
