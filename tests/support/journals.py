"""Journals to audit, and ways to alter them."""

import sqlite3
from contextlib import closing
from functools import cache

from benchmarks.journal_maker import JournalMaker
from firmware import commands
from firmware.journal.creation import config_command
from firmware.language.lines import parse
from firmware.outcomes import Outcomes
from firmware.refusals import Refusal
from host_tools.audit.database import audit_database
from host_tools.files.resources import HW
from host_tools.rules.limits import limits_of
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


def say(maker, line, source=commands.HOST, forced=False, tamper=None):
    """Returns whether the line was recorded. No PIN is checked.

    `forced` signs it with no effect on the ledger, whatever that would say of it.
    """
    words = line.lower().partition(" by=")[0].split()
    if words[0] == "sim":
        return words[1] == "key" and maker.submit(commands.KEY, words[2] == "on")
    try:
        command = parse(maker.ledger.game, words, commands.HOST)
    except Refusal:
        return False
    command.source = source if command.source == commands.HOST else command.source
    if command.kind == commands.LIMITS:
        command.fields[0] = list(limits_of(maker.ledger.config)).index(words[1])
    elif command.kind == commands.DRAW:
        command.fields[0] = 1
    if forced:
        maker.append(command, Outcomes(0))
    return forced or maker.offer(command, tamper)


def reconfigure(maker, config):
    maker.ledger = maker.ledger.reconfigured(config)
    maker.append(config_command(config), Outcomes(0))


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
