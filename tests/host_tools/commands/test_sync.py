"""The real `lammer sync` process, on real ptys, with simulated tables in real time."""

import signal
import subprocess

import pytest

from firmware import commands
from firmware.journal.records import Record
from firmware.journal.storage import RING_ADDRESS
from host_tools.store.database import Database
from tests.support.cli import LAMMER, lammer
from tests.support.lines import Loopback, Noise, wait_until
from tests.support.linked_tables import UART, fram_records, pad_journal, stored_records
from tests.support.people import HR, throw
from tests.support.tables import CRAPS
from tests.support.wiretap import Acknowledgements

pytest_plugins = ["tests.support.link_fixtures"]


@pytest.fixture
def db(tmp_path):
    Database(tmp_path / "audit.db", create=True).close()
    return tmp_path / "audit.db"


@pytest.fixture
def start_sync(db, tmp_path):
    started = []

    def start(*ports):
        log = tmp_path / f"sync-{len(started)}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                [LAMMER, "sync", *ports, "--db", db], stdout=file, stderr=file
            )
        started.append(process)
        return process, log.read_text

    yield start
    for process in started:
        process.kill()
        process.wait(60)


def last_statement(db):
    with Database(db) as database:
        return list(database.statements(database.journals()[0].id))[-1][2]


@pytest.mark.parametrize("text", [CRAPS, UART], ids=["usb", "uart"])
def test_every_record_arrives_once_through_noise_and_kills(
    text, installed, plug_in, start_sync, db
):
    folder = installed(text)
    pad_journal(folder, 1800)
    table, relay = plug_in(text, folder=folder)
    upward, downward = Noise(1, every=3000), Noise(2, every=150)
    acknowledged = []
    tap = Acknowledgements(
        folder.key(), lambda number: acknowledged.append((number, len(stored_records(db))))
    )
    relay.to_host = lambda data: upward(tap.to_host(data))
    relay.to_table = lambda data: downward(tap.to_table(data))
    for spot in (1, 2):
        held = len(stored_records(db))
        process, _ = start_sync(relay.path)
        wait_until(lambda held=held: len(stored_records(db)) > held)
        process.kill()
        process.wait(60)
        assert len(stored_records(db)) < 1800, "the kill was meant to come mid-sync"
        table.set_sensor(spot, HR, True)
        throw(table, "34")

    process, log = start_sync(relay.path)
    wait_until(lambda: "signed up to" in log())
    process.terminate()
    assert process.wait(60) == 0
    assert stored_records(db) == fram_records(folder)
    assert sum(len(Record(raw).outcomes) for _, raw in stored_records(db)) == 2
    assert "backlog" in log()
    assert "ALARM" not in log()
    assert acknowledged
    assert all(number <= held for number, held in acknowledged)
    assert all(upward.faults.values())
    assert all(downward.faults.values())


def test_a_table_syncs_on_beside_ports_that_fail(plug_in, start_sync, db, tmp_path):
    table, relay = plug_in()
    _, keyless = plug_in(name="keyless", has_key=False)
    later = tmp_path / "not-there-yet"
    process, log = start_sync(relay.path, keyless.path, later)
    wait_until(lambda: "signed up to" in log())

    table.set_sensor(3, HR, True)
    throw(table, "13", "22", "14", "23", "34")
    wait_until(lambda: "spot 3 hot-roller $5.00 wins $25.00 at level 2" in log())
    _, appeared = plug_in(CRAPS.replace("CR-07", "CR-08"), "later")
    later.symlink_to(appeared.path)
    table.power_cycle()
    wait_until(lambda: log().count("CR-07  stored") == 2 and "CR-08  stored" in log())
    appeared.close()
    wait_until(lambda: "CR-08  The port failed" in log())
    throw(table, "11")
    process.send_signal(signal.SIGINT)

    assert process.wait(60) == 0
    in_fram = fram_records(table.folder)
    assert stored_records(db)[: len(in_fram)] == in_fram
    assert last_statement(db).number == len(in_fram)
    assert [Record(raw).kind for _, raw in in_fram].count(commands.CLOCK) == 2
    assert log().count("settlement") == 1
    assert log().count("There is no key") == 1
    assert log().count(f"{later}  Cannot open the port") == 1


def test_once_catches_up_over_a_socket_url(plug_in, db):
    table, relay = plug_in(host=Loopback)
    finished = lammer("sync", relay.path, "--db", db, "--once")
    assert finished.returncode == 0, finished.stderr
    assert stored_records(db) == fram_records(table.folder)
    assert last_statement(db).number == len(stored_records(db))


def test_once_says_that_a_table_is_locked(installed, plug_in, db):
    folder = installed()
    cells = bytearray(folder.fram.read_bytes())
    cells[RING_ADDRESS + len(fram_records(folder)[0][1]) + 5] ^= 1
    folder.fram.write_bytes(cells)
    _, relay = plug_in(folder=folder)
    finished = lammer("sync", relay.path, "--db", db, "--once")
    assert finished.returncode == 1
    assert "ALARM: LOCKED" in finished.stderr
    assert "Record 2 is missing" in finished.stderr


@pytest.mark.parametrize(
    ("setting", "value", "fault"),
    [("attached", False, "F04 NO FRAM"), ("drops_writes", True, "F05 FRAM FAULTY")],
)
def test_a_fram_that_dies_in_play_is_named_at_both_ends(setting, value, fault, plug_in, db):
    table, relay = plug_in()
    assert lammer("sync", relay.path, "--db", db, "--once").returncode == 0
    held = stored_records(db)
    table.set_chip("fram", setting, value)
    throw(table, "12")
    wait_until(lambda: fault in " ".join(table.look().display))

    finished = lammer("sync", relay.path, "--db", db, "--once")
    assert finished.returncode == 1
    assert f"ALARM: LOCKED {fault}" in finished.stderr
    assert "DIVERGED" not in finished.stderr
    assert stored_records(db) == held
    audit = lammer("audit", "--db", db, "--port", relay.path)
    assert (audit.returncode, fault in audit.stdout) == (1, True)


@pytest.mark.parametrize(
    ("port", "cause"), [("absent", "No such file"), ("nonsense://x", "protocol 'nonsense'")]
)
def test_once_names_a_port_that_it_cannot_use(port, cause, db, tmp_path):
    finished = lammer("sync", port, "--db", db, "--once", cwd=tmp_path)
    assert finished.returncode == 2
    assert cause in finished.stderr
    assert "Traceback" not in finished.stderr
