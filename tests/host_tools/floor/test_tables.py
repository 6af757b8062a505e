"""`lammer tables`. The operating system's list of ports is a made-up one."""

import json
import select
import signal
from contextlib import closing

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from firmware.startup.file_names import MANIFEST_FILE, PRACTICE_FILE
from host_tools.deploy import image
from host_tools.floor import ports
from host_tools.link import relay_socket
from host_tools.link.relay_socket import RelayedLine
from host_tools.link.serial_line import SerialLine
from host_tools.simulator.folder import TableFolder
from host_tools.store.keys import KeyStore
from tests.support.cli import lammer_here
from tests.support.lines import Pty, wait_until
from tests.support.linked_tables import fram_records, stored_records
from tests.support.people import throw
from tests.support.tables import CRAPS, table_file

pytest_plugins = ["tests.support.link_fixtures"]


def shown(*arguments):
    finished = lammer_here("tables", "--json", *arguments)
    assert not finished.stderr
    rows = map(json.loads, finished.stdout.splitlines())
    return finished.returncode, {row["port"].rpartition("/")[2]: row for row in rows}


def test_picos_are_asked_and_other_devices_are_not(floor, plug_in, program, tmp_path, monkeypatch):
    folder, file = TableFolder(tmp_path / "practice"), table_file(tmp_path)
    folder.install(file, program=program | {PRACTICE_FILE: image.practice_file(file)})
    (folder.flash / MANIFEST_FILE).unlink()
    table, ready = plug_in()
    devices = {
        "ready": ready,
        "keyless": plug_in(CRAPS.replace("CR-07", "CR-08"), "keyless", has_key=False)[1],
        "practice": plug_in(name="practice", folder=folder, has_key=False)[1],
        "modem": (modem := Pty()),
    }
    listed = []
    for name, device in devices.items():
        floor.plug(device, name)
        listed.append(info := ListPortInfo(device.path))
        info.vid, info.pid = 0x2E8A, 0x000A if device is modem else 0x0005
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    monkeypatch.setattr(ports, "BY_ID", floor.ports)
    records = fram_records(table.folder)

    with closing(modem):
        code, rows = shown()
        assert not select.select([modem], [], [], 0)[0]
    assert code == 0
    assert {port: (row["table"], row["state"]) for port, row in rows.items()} == {
        "ready": ("CR-07", "ready"),
        "keyless": ("CR-08", "no-key"),
        "practice": (None, "practice"),
        "modem": (None, "not-asked"),
    }
    assert fram_records(table.folder) == records


def test_a_port_is_named_through_its_sync_which_carries_on(floor, plug_in):
    table, relay = plug_in()
    floor.list("CR-07", "CR-08")
    floor.plug(relay, "CR-08")
    floor.start("sync", "--site", floor.file)
    wait_until(lambda: "signed up to" in floor.log())

    code, rows = shown("--site", floor.file)
    assert code == 1
    words = lammer_here("tables", "--site", floor.file).stdout
    assert f"CR-07            ready     {floor.ports}/CR-08\n    Wrong table" in words
    assert "A sync holds this port" in words
    assert rows["CR-08"]["state"] == "missing"
    throw(table, "13")
    wait_until(lambda: stored_records(floor.db) == fram_records(table.folder))
    assert floor.log().count("connected") == 1

    next(KeyStore().folder.glob("*.key")).chmod(0o644)
    (row,) = shown(relay.path)[1].values()
    assert (row["table"], row["state"], row["in_use"]) == ("CR-07", "no-key", True)


def test_a_port_that_cannot_be_asked_has_its_listed_name(floor):
    floor.list("CR-07")
    with closing(Pty()) as device, SerialLine(device.path):
        floor.plug(device, "CR-07")
        code, rows = shown("--site", floor.file)
        assert not select.select([device], [], [], 0)[0]
    row = rows["CR-07"]
    assert (code, row["state"], row["table"], row["named_by"]) == (
        0,
        "in-use",
        "CR-07",
        "site file",
    )


@pytest.mark.full
def test_a_locked_table_is_named_from_the_database(floor, plug_in):
    table, relay = plug_in()
    floor.list("CR-07")
    floor.plug(relay, "CR-07")
    floor.start("sync", "--site", floor.file, "--once").wait(60)
    table.set_chip("fram", "attached", False)
    throw(table, "12")
    wait_until(lambda: "F04" in " ".join(table.look().display))
    code, rows = shown("--site", floor.file)
    row = rows["CR-07"]
    assert code == 1
    assert (row["state"], row["table"], row["named_by"]) == ("locked", "CR-07", "database")
    assert "F04" in row["detail"]
    floor.start("sync", "--site", floor.file)
    wait_until(lambda: "ALARM: LOCKED F04" in floor.log())
    assert shown("--site", floor.file)[1]["CR-07"] == row | {"in_use": True}


def test_a_sync_names_its_table_beside_a_console_and_is_awaited_aloud(
    floor, plug_in, monkeypatch, caplog
):
    _, relay = plug_in()
    sync = floor.start("sync", relay.path, "--db", floor.db)
    wait_until(lambda: "signed up to" in floor.log())
    with RelayedLine.find(relay.path):
        code, rows = shown(relay.path)
    (row,) = rows.values()
    assert (code, row["state"], row["table"], row["named_by"]) == (0, "in-use", "CR-07", "sync")

    sync.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(relay_socket, "_SILENT_SECONDS", 0)
    monkeypatch.setattr(relay_socket, "_GREETING_SECONDS", 1)
    (row,) = shown(relay.path)[1].values()
    assert f"for the sync that holds {relay.path}" in caplog.text
    assert "does not answer" in row["detail"]


def test_a_table_that_was_asked_for_and_cannot_be_used_is_exit_1(floor, plug_in, tmp_path):
    _, relay = plug_in(has_key=False)
    for port, state in [
        (relay.path, "no-key"),
        (tmp_path / "gone", "unplugged"),
        (tmp_path, "unusable"),
    ]:
        code, rows = shown(port)
        assert (code, [row["state"] for row in rows.values()]) == (1, [state])
    floor.list("CR-07")
    floor.plug(relay, "CR-07")
    code, rows = shown("--site", floor.file)
    floor.start("sync", "--site", floor.file, "--once").wait(60)
    assert code == 1
    for advice in (rows["CR-07"]["detail"], floor.log()):
        assert "in the site file" in advice and "--keys" not in advice
