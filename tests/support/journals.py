"""Journals to audit, and ways to alter them."""

import sqlite3
from contextlib import closing
from functools import cache

from benchmarks.journal_maker import JournalMaker
from host_tools.audit.database import audit_database
from host_tools.files.resources import HW
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table


@cache
def _craps():
    return load_table(HW / "tables" / "craps.toml").config()


def craps_config(**changes):
    return _craps() | changes


def new_journal(database, seed=0, **changes):
    """A maker of a craps journal, whose key is in the test's own key store."""
    return JournalMaker(database, KeyStore(), craps_config(**changes), seed)


def audit(database, tables=()):
    return audit_database(database, KeyStore(), tables)


def findings(database, tables=()):
    return [finding for report in audit(database, tables) for finding in report.findings]


def located(database, tables=()):
    """Each finding's check and record."""
    return [(finding.check, finding.record) for finding in findings(database, tables)]


def editor(path):
    """A connection such as anyone with the file could open."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute("PRAGMA synchronous = OFF")
    return closing(connection)


def alter(path, script):
    with editor(path) as connection:
        connection.executescript(script)
