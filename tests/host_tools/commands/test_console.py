import signal
import subprocess
import termios
from contextlib import suppress

import pytest

from firmware.startup.file_names import MANIFEST_FILE, PRACTICE_FILE
from host_tools.deploy import image
from host_tools.simulator.folder import TableFolder
from tests.support.cli import LAMMER, lammer
from tests.support.lines import Pty, wait_until
from tests.support.linked_tables import UART, fram_records
from tests.support.shifts import STAFFED
from tests.support.tables import table_file

pytest_plugins = ["tests.support.link_fixtures"]


def test_with_the_key_piped_commands_change_the_table_and_acknowledge_nothing(plug_in):
    _, relay = plug_in()
    script = "\ufeffBET 1  hot-roller 5 # mine\r\n\nstatus\nroll 3 9\nroll 3 4\nro\x02ll\nmemory"
    finished = lammer("console", relay.path, input=script)
    assert finished.returncode == 0, finished.stderr
    assert finished.stderr.startswith("Authenticated. The table is CR-07.")
    lines = finished.stdout.splitlines()
    assert lines.count("ok") == 2
    assert any("roll 3" in line for line in lines), "the table's own account of the roll"
    assert any("$5.00 placed" in line for line in lines)
    assert "refused: a die's face is 1 to 6, not '9'" in lines
    assert "refused: the line holds a character that is not plain ASCII" in lines
    assert lines[-1].endswith("of which the host has 0")
    assert not any(line.startswith(">") for line in lines)


def test_without_the_key_it_says_so_and_only_reads(plug_in):
    table, relay = plug_in(has_key=False)
    before = fram_records(table.folder)
    finished = lammer("console", relay.path, input="status\nbet 1 hot-roller 5\n")
    assert finished.returncode == 0, finished.stderr
    assert finished.stderr.startswith("Not authenticated. There is no key")
    assert "table CR-07" in finished.stdout
    assert "refused: the console only reads" in finished.stdout
    assert fram_records(table.folder) == before


def test_the_uart_takes_commands_but_has_no_reports(plug_in):
    _, relay = plug_in(UART)
    finished = lammer("console", relay.path, input="close\nstatus\n")
    assert finished.stdout.splitlines() == [
        "ok",
        "refused: this is the table's UART, and reports come only over USB",
    ]


def test_a_practice_table_is_named_and_its_echo_is_not_shown(plug_in, program, tmp_path):
    folder = TableFolder(tmp_path / "practice")
    table = table_file(tmp_path)
    folder.install(table, program=program | {PRACTICE_FILE: image.practice_file(table)})
    (folder.flash / MANIFEST_FILE).unlink()
    _, relay = plug_in(folder=folder)
    finished = lammer("console", relay.path, input="close\n")
    assert finished.stderr.startswith("This is a practice table")
    assert "PRACTICE ok" in finished.stdout and ">" not in finished.stdout


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_pin_typed_at_a_terminal_is_never_shown(plug_in, interrupted):
    _, relay = plug_in(STAFFED)
    screen, shown = Pty(), bytearray()
    modes = termios.tcgetattr(screen.slave)
    modes[3] |= termios.ECHO | termios.ICANON
    termios.tcsetattr(screen.slave, termios.TCSANOW, modes)
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), screen.slave)

    def shows(text):
        with suppress(BlockingIOError):
            shown.extend(screen.read())
        return text in shown

    process = subprocess.Popen([LAMMER, "console", relay.path], **ends)
    try:
        wait_until(lambda: shows(b"Authenticated"))
        screen.write(
            b"staff 11 dealer 73059\x7f\rsign-in 11 7305\r7305\r\x1b[Asta\x1bOB\x1b[1;5Ctus\r"
        )
        wait_until(lambda: shows(b"dealer 11, supervisor none"))
        process.send_signal(signal.SIGINT) if interrupted else screen.write(b"\x04")
        assert wait_until(lambda: shows(b"") and process.poll() is not None)
    finally:
        process.kill()
    assert process.wait(60) == (130 if interrupted else 0)
    assert b"> sign-in ** ****" in shown and b"'****' is not a command" in shown
    assert b"7305" not in shown and b"[A" not in shown
    assert termios.tcgetattr(screen.slave)[3] == modes[3], "the terminal is left as it was"
    screen.close()


def test_without_a_session_no_pin_is_typed_onto_the_cable(plug_in):
    _, relay = plug_in(STAFFED, has_key=False)
    wire = bytearray()
    relay.to_table = lambda data: wire.extend(data) or data
    finished = lammer("console", relay.path, input="sign-in 11 7305\nstatus\n")
    assert "not encrypted: it was not sent" in finished.stdout
    assert b"status" in wire
    assert "7305" not in wire.decode() + finished.stdout + finished.stderr


@pytest.mark.parametrize("leaving", ["exit", " QUIT # now"])
def test_a_mistyped_command_gets_advice_and_exit_leaves(plug_in, leaving):
    _, relay = plug_in()
    finished = lammer("console", relay.path, input=f"self-test\nselftst\n?\n{leaving}\nclose\n")
    lines = [each for each in finished.stdout.splitlines() if not each.startswith("#")]
    advice = [each.rpartition(". ")[2] for each in lines]
    assert (finished.returncode, advice) == (0, ["Did you mean selftest?"] * 2 + ["Try help"])
