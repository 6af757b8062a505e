"""`lammer sim --serial` as a technician runs it: real processes, in real time."""

import os
import re
import select
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from firmware import faults
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.stored import Stored
from host_tools.web.virtual.state import claim
from tests.support.cli import LAMMER, lammer, lammer_here
from tests.support.small_fram import EVERY_PART, with_small_fram
from tests.support.tables import ASIA, CRAPS, table_file

LONGEST_WAIT_SECONDS = 120
NO_LINK = (faults.PROGRAM, faults.CONFIGURATION, faults.KEY, faults.START_FAILED)


class Running:
    def __init__(self, log, command, stdin):
        self._log = log
        self._seen = 0
        with log.open("w") as out:
            self.process = subprocess.Popen(command, stdin=stdin, stdout=out, stderr=out, bufsize=0)

    def expect(self, pattern):
        """What it has printed since the last match, up to the end of this one."""
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while not (found := re.search(pattern, text := self._log.read_text()[self._seen :])):
            assert time.monotonic() < deadline, f"no {pattern!r} in {text}"
            time.sleep(0.02)
        self._seen += found.end()
        return text[: found.end()]

    def do(self, *lines):
        """Returns the answer to the last line. Those before it must be done."""
        answer = "ok\n"
        for line in lines:
            assert answer == "ok\n"
            self.process.stdin.write(f"{line}\n".encode())
            answer = self.expect(r"(?m)^(ok|refused: .*|(\|.*\n){3}\|.*)\n")
        return answer

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(LONGEST_WAIT_SECONDS)


@pytest.fixture
def start(tmp_path):
    started = []

    def run(*command, stdin=subprocess.PIPE):
        started.append(Running(tmp_path / f"{len(started)}.log", command, stdin))
        return started[-1]

    yield run
    for each in started:
        with each.process:
            each.process.kill()


@pytest.fixture
def link(tmp_path):
    return tmp_path / "port"


@pytest.fixture
def sim(start, link, tmp_path):
    def run(text=CRAPS, before=(), **options):
        file = table_file(tmp_path, text).path
        arguments = ("sim", file, "--serial", link, "--state", tmp_path / "state")
        running = start(*before, LAMMER, *arguments, **options)
        running.greeting = running.expect("sim takes.*\n")
        return running

    return run


def typed(link, line, until):
    """With no terminal program, and so with the port as the simulator set it up."""
    port = os.open(link, os.O_RDWR | os.O_NOCTTY)
    os.write(port, line + b"\r")
    said = b""
    while until not in said and select.select([port], [], [], LONGEST_WAIT_SECONDS)[0]:
        said += os.read(port, 4096)
    os.close(port)
    return said


def test_the_port_is_raw_and_outlives_its_holders_and_the_end_of_input(sim, link):
    table = sim(CRAPS + '[hardware]\nlink = "uart"\n', before=("sh", "-c", 'exec "$@" <&-', "sh"))
    assert "Here it shares the USB port" in table.greeting
    for _ in range(3):
        assert b"faults: none\r\n" in typed(link, b"status", b"none\r\n")
    assert "Authenticated" in lammer("console", link, input="").stderr
    assert (table.stop(signal.SIGINT), os.path.lexists(link)) == (0, False)


def test_play_goes_on_while_the_holder_does_not_read_and_while_unplugged(sim, link):
    table = sim()
    port = os.open(link, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    with suppress(BlockingIOError):
        for _ in range(2000):
            os.write(port, b"help\r")
    assert "2-2 POINT 4" in table.do("chip 1 hot-roller on", "sim press A22", "wait 0.2", "look")
    table.do("unplug")
    assert not os.path.lexists(link)
    assert "1-3 COME-OUT" in table.do("press A13", "wait 0.2", "look")
    os.close(port)
    assert table.do("bet 1 hot-roller 5").startswith("refused: sim takes")
    assert table.do("x" * 10_000) == "refused: a line is at most 4096 bytes\n"
    assert table.do("plug") == "ok\n" and link.is_char_device()


def test_a_killed_table_carries_on_with_its_chips_its_key_and_its_link(sim, link):
    table = sim()
    table.do("chip 3 hot-roller on", "fault F03")
    table.stop(signal.SIGKILL)
    assert link.is_symlink()
    table = sim(stdin=subprocess.DEVNULL)
    assert b"spot 3 hot-roller $5.00" in typed(link, b"status", b"$5.00")
    assert (table.stop(), os.path.lexists(link)) == (0, False)


def test_a_stale_link_is_replaced_though_another_terminal_has_its_name(sim, link):
    ours, theirs = os.openpty()
    link.symlink_to(os.ttyname(theirs))
    os.utime(link, (0, 0), follow_symlinks=False)
    sim()
    assert os.readlink(link) != os.ttyname(theirs)
    os.close(ours)
    os.close(theirs)


def test_nothing_else_is_overwritten(sim, link, tmp_path):
    notes, shortcut = tmp_path / "notes", tmp_path / "shortcut"
    notes.write_text("mine")
    shortcut.symlink_to(notes)
    sim()
    for taken in (notes, shortcut, link, tmp_path):
        refused = lammer("sim", "--serial", taken, "--state", tmp_path / "other")
        assert refused.returncode == 2 and f"{taken} exists" in refused.stderr
    assert shortcut.read_text() == "mine" and link.is_char_device()


@pytest.mark.parametrize(
    "codes",
    [
        pytest.param([faults.FRAM_MISSING, faults.SENSOR_CHAIN], id="two"),
        pytest.param(sorted(faults.NAMES), id="all", marks=pytest.mark.full),
    ],
)
def test_a_technician_finds_each_fault_through_the_sync(sim, start, link, tmp_path, codes):
    with claim(tmp_path / "state") as kept:
        with_small_fram(table_file(tmp_path, EVERY_PART), kept.table)
    table = sim(EVERY_PART)
    sync = start(LAMMER, "sync", link, "--db", tmp_path / "audit.db")
    sync.expect("signed up to")
    device = link.lstat().st_mtime_ns

    def console(line):
        nonlocal device
        if device != (device := link.lstat().st_mtime_ns):
            sync.expect(r"signed up to|No record can be read")
        answer = lammer("console", link, input=line + "\n")
        assert "goes through the port's sync" in answer.stderr
        return answer.stdout

    assert "no fault found" in console("bet 1 hot-roller 5\nselftest")
    for code in codes:
        title = faults.title(code)
        throw = ["throw 1 2", "press 12"] if code == faults.DICE_HEAD_SILENT else []
        assert table.do(f"fault {title[:3]}", *throw) == "ok\n"
        if code in NO_LINK:
            device = link.lstat().st_mtime_ns
            sync.expect(rf"does not answer. Its console says \(unauthenticated\): LOCKED {title}")
        elif code in (faults.JOURNAL_FULL, faults.JOURNAL_FILLING):
            assert title in table.do("look")
        else:
            assert title in console("selftest")
        assert table.do(f"mend {title[:3]}", *throw[:1], "plug") == "ok\n"
        looks = range(5 * LONGEST_WAIT_SECONDS)
        assert any(title not in table.do("wait 0.2", "look") for _ in looks)
        assert "no fault found" in console("selftest")
    assert "settlement" in console("close\nroll 3 4")
    sync.expect(r"settlement: spot 1 hot-roller")
    assert (sync.stop(), table.stop()) == (0, 0)

    audit = lammer_here("audit", "--db", tmp_path / "audit.db")
    assert audit.returncode == 0, audit.stdout
    assert ("LOCKED F08" in audit.stdout) == (faults.CRASH_LOOP in codes)
    last = Stored(TableFolder(kept.table)).journal.number
    assert f"All holds: {last:,} records" in audit.stdout


def test_a_backlog_hides_no_fault_from_the_log(sim, start, link, tmp_path):
    with claim(tmp_path / "state") as kept:
        with_small_fram(table_file(tmp_path), kept.table)
    table = sim()
    table.do("fault F11", "fault F12", "fault F14", "mend F14", "door open", "mend F11")
    said = start(LAMMER, "sync", link, "--db", tmp_path / "audit.db").expect("signed up to")
    assert {"F12 SENSOR CHAIN", "door open"} <= set(re.findall("still stands: (.*)", said))
    (gone,) = re.findall("came and went in the backlog: (.*). See lammer exceptions", said)
    assert "F14 NO KEYPAD" in gone and "F12" not in gone and "door" not in gone


def test_a_kept_table_that_becomes_another_says_so(sim):
    for text, is_another in [(CRAPS, False), (CRAPS, False), (ASIA, True)]:
        table = sim(text)
        assert ("The kept table CR-07 (craps) becomes" in table.greeting) == is_another
        table.stop()


def test_a_lock_from_an_earlier_run_can_be_mended(sim):
    table = sim()
    table.do("fault F08")
    table.stop()
    table = sim()
    assert "F08" in table.do("look") and "F08" not in table.do("mend F08", "look")


def test_a_table_too_large_for_the_journal_is_refused(tmp_path, link, monkeypatch):
    monkeypatch.setattr("firmware.journal.checkpoints.CHECKPOINT_BYTES", 512)
    file, script = table_file(tmp_path).path, tmp_path / "script"
    script.write_text("close")
    link.touch()  # so that a simulator that did start would not run for ever
    for command in [("play", file, script), ("sim", file, "--serial", link)]:
        refused = lammer_here(*command)
        assert refused.returncode == 2 and "does not fit" in refused.stderr
