"""The console through a running sync: real processes, and a table on a pty."""

import socket
import stat
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from firmware.link import frames
from firmware.startup.file_names import MANIFEST_FILE
from host_tools.link import relay_socket
from host_tools.link.client import Link, LinkLost
from host_tools.link.relay_socket import Listener, RelayedLine
from host_tools.link.serial_line import SerialLine
from host_tools.link.typist import Typist
from host_tools.store.keys import KeyStore
from tests.support.cli import LAMMER, lammer, lammer_here
from tests.support.lines import Loopback, TappedLine, wait_until
from tests.support.linked_tables import UART, fram_records, stored_records
from tests.support.shifts import STAFFED

pytest_plugins = ["tests.support.link_fixtures"]

PLAY = "bet 1 hot-roller 5\nroll 3 9\nroll 2 2\nroll 3 4\n"


class Running:
    def __init__(self, log, *arguments):
        self._log = log
        with log.open("w") as out:
            ends = {"stdin": subprocess.PIPE, "stdout": out, "stderr": out}
            self.process = subprocess.Popen([LAMMER, *arguments], bufsize=0, **ends)

    def said(self):
        return self._log.read_text()

    def says(self, words, after=""):
        self.process.stdin.write(after.encode())
        with suppress(AssertionError):
            wait_until(lambda: words in self.said())
        assert words in self.said()
        return self


@pytest.fixture
def start(tmp_path, plug_in):
    """These end before the tables do, or a sync would open the next pty to have its name."""
    started = []

    def run(*arguments):
        started.append(Running(tmp_path / f"{len(started)}.log", *arguments))
        return started[-1]

    yield run
    for each in started:
        each.process.kill()
        each.process.wait(60)
        each.process.stdin.close()


@pytest.fixture
def sync(start, tmp_path):
    return lambda port, until="signed up to": start(
        "sync", port, "--db", tmp_path / "audit.db"
    ).says(until)


@pytest.fixture
def finish(tmp_path):
    def check(running, table):
        running.process.terminate()
        assert running.process.wait(60) == 0
        assert stored_records(tmp_path / "audit.db") == fram_records(table.folder)
        audit = lammer_here("audit", "--db", tmp_path / "audit.db")
        assert audit.returncode == 0, audit.stdout

    return check


def typed(port, text, *options, **more):
    finished = lammer("console", port, *options, input=text, **more)
    assert finished.returncode == 0, finished.stderr
    return finished.stderr + finished.stdout


def test_each_user_has_the_rights_of_the_cable_by_any_name(plug_in, sync, finish, tmp_path):
    table, cable = plug_in()
    (tmp_path / "by-id").symlink_to(cable.path)
    running = sync(tmp_path / "by-id")
    shown = typed(cable.path, PLAY + "status\n")
    assert shown.startswith("Authenticated") and "through the port's sync" in shown
    assert shown.count("\nok\n") == 3 and "table CR-07" in shown

    before, no_keys = fram_records(table.folder), ("--keys", tmp_path / "none")
    shown = typed("by-id", "status\nclose\nsign-in 11 7305\n", *no_keys, cwd=tmp_path)
    assert shown.startswith("Not authenticated. There is no key") and "table CR-07" in shown
    assert "refused: the console only reads" in shown and "it was not sent" in shown
    assert fram_records(table.folder) == before

    table.turn_key(True)
    wait_until(lambda: len(stored_records(tmp_path / "audit.db")) > len(before))
    assert typed(cable.path, "close\n", *no_keys).endswith(" close (console)\n")
    finish(running, table)
    assert running.said().count("connected") == 1


@pytest.mark.full
def test_it_shows_what_the_cable_shows(plug_in, sync):
    def play(port):
        lines = typed(port, PLAY + "recall\n").splitlines()
        return [" ".join(w for w in line.split() if w[0] != "#") for line in lines]

    on_cable = play(plug_in(name="alone")[1].path)
    _, cable = plug_in()
    sync(cable.path)
    relayed = play(cable.path)
    assert any(line.startswith("settlement: spot 1") for line in relayed)
    assert relayed[2:] == on_cable[on_cable.index("ok") :]


def test_a_guest_cannot_touch_the_stream_or_see_a_pin_go_by(plug_in, sync, finish):
    table, cable = plug_in(STAFFED)
    wire = bytearray()
    cable.to_table = lambda data: wire.extend(data) or data
    running = sync(cable.path)
    with RelayedLine.find(cable.path) as line:
        tapped = TappedLine(line)
        link = Link(tapped, KeyStore().get)
        for type_ in (frames.ACKNOWLEDGE, frames.READ, frames.STATEMENT, frames.VIEW):
            assert link.request(type_, struct.pack(">II", 1, 0))["code"] == "sync-only"
        assert link.command("staff 11 dealer 730591") is None
        number = link.table_number
        line.write(b"".join(tapped.sent[1:]))
        link.poll()
        assert link.table_number == number, "a request sent again is not carried out again"
        assert b"730591" not in wire + b"".join(tapped.sent)
        with pytest.raises(LinkLost, match="Another console"), RelayedLine.find(cable.path):
            pass
        line.write(b"\x03close\r")
        with pytest.raises(LinkLost, match="only lines of plain ASCII"):
            wait_until(lambda: line.read(0.1) is None)

    with RelayedLine.find(cable.path) as line:  # it floods, reads nothing, and dies
        line.write(b"help\r" * 2000)
        wait_until(lambda: wire.count(b"help") > 3)
        table.turn_key(True)
        wait_until(lambda: wire.count(b"help") > 6)
        stored = running.process.args[-1]
        wait_until(lambda: len(stored_records(stored)) > number)
    finish(running, table)
    assert running.said().count("connected") == 1


@pytest.mark.full
def test_the_console_is_told_when_the_sync_stops_or_the_table_goes(plug_in, sync, start, tmp_path):
    table, cable = plug_in()
    running = sync(cable.path)
    console = start("console", cable.path).says("table CR-07", after="status\n")
    table.turn_key(True)
    console.says("key on")
    running.process.terminate()
    assert console.says("The sync has stopped.").process.wait(60) == 2

    (tmp_path / "by-id").symlink_to(cable.path)
    sync(tmp_path / "by-id")
    console = start("console", cable.path).says("through the port's sync")
    (tmp_path / "by-id").unlink()
    cable.close()
    assert console.says("The sync has lost the table. The port failed").process.wait(60) == 2


@pytest.mark.full
def test_a_killed_sync_leaves_nothing_in_the_way(plug_in, sync, start, finish):
    table, cable = plug_in()
    running = sync(cable.path)
    console = start("console", cable.path).says("through the port's sync")
    running.process.kill()
    assert console.says("The sync has gone.").process.wait(60) == 2
    assert "sync" not in typed(cable.path, "bet 1 hot-roller 5\n")
    running = sync(cable.path)
    assert "$5.00 placed" in typed(cable.path, "status\n")
    finish(running, table)


@pytest.mark.full
def test_the_console_outlasts_a_restart_of_the_table(plug_in, sync, start, finish):
    table, cable = plug_in()
    running = sync(cable.path)
    console = start("console", cable.path).says("\nok\n", after="bet 1 hot-roller 5\n")
    table.power_cycle()
    console.says("bet spot 2", after="bet 2 hot-roller 5\n")
    finish(running, table)
    assert console.said().count("bet spot 2") == 1


@pytest.mark.full
def test_a_table_that_answers_no_greeting_still_says_why(plug_in, installed, sync):
    folder = installed()
    (folder.flash / MANIFEST_FILE).write_text("damaged")
    _, cable = plug_in(folder=folder)
    said = "The table does not answer. Its console says (unauthenticated): LOCKED F01"
    assert said in typed(cable.path, "")
    sync(cable.path, until=said)
    shown = typed(cable.path, "status\n")
    assert shown.startswith(f"Not authenticated. {said}")
    assert "through the port's sync" in shown and "locked" in shown.lower()


@pytest.mark.full
def test_a_table_with_damaged_memory_refuses_and_says_why(plug_in, installed, sync):
    folder = installed()
    folder.fram.write_bytes(b"\x5a" * folder.fram.stat().st_size)
    _, cable = plug_in(folder=folder)
    sync(cable.path, until="ALARM")
    first, _, refusal, report = typed(cable.path, "close\nstatus\n").splitlines()[:4]
    assert first.startswith("Authenticated")
    assert "locked" in report.lower() and refusal == f"refused: {report}"


@pytest.mark.full
def test_a_uart_behind_a_url_takes_commands_only(plug_in, sync, finish, tmp_path):
    table, cable = plug_in(UART, host=Loopback)
    running = sync(cable.path)
    assert typed(cable.path, "close\nstatus\n").splitlines()[2:] == [
        "ok",
        "refused: this is the table's UART, and reports come only over USB",
    ]
    keyless = lammer("console", cable.path, "--keys", tmp_path / "none", input="status\n")
    assert (keyless.returncode, keyless.stdout) == (2, "")
    assert "no console on this port" in " ".join(keyless.stderr.split())
    finish(running, table)


@pytest.mark.full
def test_records_are_stored_in_the_middle_of_a_self_test(plug_in, sync, start, finish, tmp_path):
    table, cable = plug_in()
    running = sync(cable.path)
    console = start("console", cable.path).says("through the port's sync")
    sent = bytearray()

    def hold_back_the_prompt(data):
        """So that the answer lasts as long as the test needs."""
        return data.replace(b"> ", b"") if b"selftest" in sent else data

    cable.to_table = lambda data: sent.extend(data) or data
    cable.to_host = hold_back_the_prompt
    console.says("keypad", after="selftest\n")
    table.turn_key(True)
    console.says("key on")
    finish(running, table)
    assert running.said().count("connected") == 1


@pytest.mark.full
def test_it_works_through_serve(plug_in, start, tmp_path):
    _, cable = plug_in()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = str(spare.getsockname()[1])
    start("serve", cable.path, "--db", tmp_path / "audit.db", "--port", address).says("Serving")
    wait_until(lambda: stored_records(tmp_path / "audit.db"))
    shown = typed(cable.path, PLAY + "status\n")
    assert "through the port's sync" in shown and "settlement: spot 1" in shown


@pytest.mark.full
def test_a_port_that_another_program_holds_is_named_so(plug_in):
    _, cable = plug_in()
    with SerialLine(cable.path):
        finished = lammer("console", cable.path, input="status\n")
    assert finished.returncode == 2 and "another program is using it" in finished.stderr


@pytest.mark.parametrize(
    ("device", "shared"), [(0o600, 0o600), (0o620, 0o600), (0o664, 0o660), (0o666, 0o666)]
)
def test_the_socket_lets_in_only_those_whom_the_device_does(device, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path is short
    monkeypatch.setattr(relay_socket, "SERVICE_FOLDER", Path())
    port = tmp_path / "device"
    port.touch()
    port.chmod(device)
    listener = Listener(str(port))
    (found,) = (each.stat() for each in tmp_path.glob("*.console"))
    assert (stat.S_IMODE(found.st_mode), found.st_gid) == (shared, port.stat().st_gid)
    listener.close()
    assert RelayedLine.find(str(port)) is None


def test_an_answer_may_pause_and_news_does_not_end_it():
    script = [b"> \r#7 key on\r\n> ", *[b""] * 3, b"selftest\r\n", *[b""] * 40, b"done\r\n> "]
    heard, clock = [], [0.0]

    class SlowLine:
        def now(self):
            return clock[0]

        def write(self, data):
            pass

    def listen(timeout):
        clock[0] += timeout
        text = script.pop(0) if script else b""
        heard.extend(typist.hear(text))
        return bool(text)

    typist = Typist(SlowLine(), listen)
    assert typist.type(b"selftest\r")
    assert heard[-1] == b"done"
