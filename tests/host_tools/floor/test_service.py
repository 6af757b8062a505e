"""The systemd unit. No systemd runs it here."""

import configparser
import shlex
import shutil
import subprocess

import pytest

from host_tools.files.resources import PACKAGES
from host_tools.store.database import Database
from tests.support.cli import LAMMER
from tests.support.lines import wait_until
from tests.support.linked_tables import fram_records, stored_records
from tests.support.people import throw

pytest_plugins = ["tests.support.link_fixtures"]

UNIT = (PACKAGES / "host_tools" / "floor" / "lammer.service").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_no_fault(tmp_path):
    unit = tmp_path / "lammer.service"
    unit.write_text(UNIT.replace("/opt/lammer/bin/lammer", str(LAMMER)))
    command = ["systemd-analyze", "verify", unit]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    # A misspelt key is only a warning.
    assert finished.returncode == 0 and "lammer.service" not in finished.stderr, finished.stderr


def test_its_command_serves_and_stores_a_last_statement_at_a_stop(floor, plug_in):
    unit = configparser.ConfigParser()
    unit.read_string(UNIT.replace("/etc/lammer/site.toml", shlex.quote(str(floor.file))))
    program, *arguments = shlex.split(unit["Service"]["ExecStart"])
    assert program.endswith("/lammer")
    table, relay = plug_in()
    floor.list("CR-07")
    floor.plug(relay, "CR-07")
    service = floor.start(*arguments)

    def signed():
        with Database(floor.db) as database:
            rows = (row for each in database.journals() for row in database.statements(each.id))
            return [statement.number for _, _, statement in rows]

    wait_until(lambda: "Serving on" in floor.log() and signed())
    throw(table, "13", "34")
    wait_until(lambda: stored_records(floor.db) == fram_records(table.folder))
    assert signed()[-1] < len(fram_records(table.folder))
    service.terminate()
    assert service.wait(60) == 0
    assert signed()[-1] == len(fram_records(table.folder))
