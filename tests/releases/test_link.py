"""Today's host, with a table that still runs release 0.1.0.

The archive is `git archive 99b908e boot.py main.py firmware ':!firmware/camera'`.
"""

import tarfile
from pathlib import Path

import pytest

from host_tools.link.client import Link
from host_tools.link.splitter import Splitter
from host_tools.link.table_sync import TableSync
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.support.cli import lammer
from tests.support.lines import TappedLine
from tests.support.linked_tables import fram_records, stored_records


@pytest.fixture
def old_table(simulate):
    with tarfile.open(Path(__file__).with_name("firmware-0.1.0.tar.gz")) as archive:
        program = {file.name: archive.extractfile(file).read() for file in archive if file.isfile()}
    # The simulator starts a journal by today's name for that module, which is then taken away.
    shim = {"firmware/startup/service.py": b"from firmware.service import start_journal"}
    first = simulate(program=program | shim)
    first.close()
    return simulate(folder=first.folder.path, program=program)


def test_it_is_synced_and_audited(old_table, tmp_path):
    key, db = old_table.folder.key(), tmp_path / "audit.db"
    link = Link(old_table.link_line, lambda _: key)
    assert not link.is_encrypted
    with Database(db, create=True) as database:
        sync = TableSync(link, database)
        assert sync.set_clock()
        for line in ("bet 1 hot-roller 5", "buy-in 2 1000", "roll 3 4"):
            assert link.command(line) is None
        sync.take_statement()
    assert stored_records(db) == fram_records(old_table.folder)
    assert link.statement().facts["acked_number"] == len(stored_records(db))
    KeyStore().add(key)
    audit = lammer("audit", "--db", db)
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_it_is_sent_no_pin(old_table):
    line = TappedLine(old_table.link_line)
    link = Link(line, lambda _: old_table.folder.key())
    for text in ("staff 11 dealer 7305", "Sign-In 11 7305", "approve 9 7305 by=pat", "sgin 1 7305"):
        assert link.command(text).code == "pin-in-clear"
    assert link.command("close") is None
    wire = b"".join(Splitter().feed(b"".join(line.sent)))
    assert b"close" in wire
    assert b"7305" not in wire
