import json
import os
import pty
import subprocess
import sys
import tty

import pytest

from host_tools.files.resources import HW
from host_tools.link.client import Link
from host_tools.link.serial_line import SerialLine
from host_tools.link.table_sync import TableSync
from host_tools.simulator.table import SimulatedTable
from host_tools.store.keys import KeyStore, key_id
from tests.support.cli import lammer, lammer_here
from tests.support.journals import alter, new_journal
from tests.support.tables import table_file


def audit(database, *options):
    finished = lammer_here("audit", "--db", database.path, "--json", *options)
    assert not finished.stderr
    return finished.returncode, json.loads(finished.stdout)


def test_what_play_stored_passes_and_is_left_as_it_was(tmp_path):
    script, db = tmp_path / "hand.txt", tmp_path / "an audit?#%.db"
    script.write_text("bet 1 hot-roller 5\nroll 3 4\n")
    assert lammer("play", HW / "tables" / "craps.toml", script, "--db", db).returncode == 0
    before = db.read_bytes()
    finished = lammer("audit", "--db", db)
    assert finished.returncode == 0
    assert "All holds" in finished.stdout
    assert "--port" in finished.stdout
    assert db.read_bytes() == before


def test_a_finding_is_shown_with_the_tables_name_as_plain_text(database):
    new_journal(database, table="[red]A\x1b[2J\n").play(20)
    alter(database.path, "DELETE FROM records WHERE number = 5")
    finished = lammer("audit", "--db", database.path)
    assert finished.returncode == 1
    assert r"[red]A\x1b[2J\n record 5: chain" in finished.stdout
    assert "expected  record 5\n    found     a gap" in finished.stdout


def test_a_missing_key_is_no_pass_and_stops_no_other_journal(database, maker):
    maker.play(20)
    new_journal(database, seed=1, table="CR-08").play(20)
    (KeyStore().folder / f"{key_id(maker.key)}.key").unlink()
    code, result = audit(database)
    assert (code, [each["verdict"] for each in result["journals"]]) == (2, ["incomplete", "pass"])
    assert "There is no key" in result["errors"][0]

    alter(database.path, "DELETE FROM records WHERE number = 5")
    code, result = audit(database)
    assert (code, [(each["table"], each["record"]) for each in result["findings"]]) == (
        1,
        [("CR-08", 5)],
    )


def test_a_changed_key_id_is_no_pass(database, maker):
    maker.play(20)
    KeyStore().add(bytes(32))
    for changed, code in [(key_id(bytes(32)), 1), ("not an ID", 2)]:
        alter(database.path, f"UPDATE journals SET key_id = '{changed}'")
        assert audit(database)[0] == code


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_a_file_that_is_no_audit_database(tmp_path, content):
    path = tmp_path / "other.db"
    if content is not None:
        path.write_bytes(content)
    finished = lammer_here("audit", "--db", path)
    assert finished.returncode == 2
    assert "database" in finished.stderr
    assert "internal error" not in finished.stderr


def test_a_port_that_is_not_there_is_no_pass(database, maker, tmp_path):
    maker.play(20)
    code, result = audit(database, "--port", tmp_path / "no-port")
    assert (code, result["journals"][0]["verdict"]) == (2, "pass")
    assert "No signed head from" in result["errors"][0]


def test_a_live_table_on_a_pty(database, tmp_path):
    board, host = pty.openpty()
    try:
        tty.setraw(host)
        with SimulatedTable(
            table_file(tmp_path), tmp_path / "table", real_time=True, usb=board
        ) as table:
            KeyStore().add(table.folder.key())
            with SerialLine(os.ttyname(host)) as line:
                TableSync(Link(line, KeyStore().get), database).take_statement()
            code, result = audit(database, "--port", os.ttyname(host))
    finally:
        os.close(board)
        os.close(host)
    assert (code, result["journals"][0]["asked_live"]) == (0, True)


def test_the_audit_loads_none_of_the_tables_games_or_ledger():
    program = "import sys, host_tools.commands.audit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60).split()
    assert "host_tools.audit.craps" in loaded
    assert not [name for name in loaded if name.startswith(("firmware.games", "firmware.ledger"))]
