"""An alarm stands in the pit until its cause ends, whatever becomes of the host."""

import re
import time
from contextlib import closing, contextmanager
from functools import partial

import pytest

from firmware.commands import CLOCK, DOOR, FAULT, HOST, TABLE
from firmware.faults import SENSOR_STUCK
from host_tools.errors import UserError
from host_tools.link.serial_line import SerialLine
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from host_tools.web.alarm_log import LOST_LINK, AlarmLog, Whereabouts
from host_tools.web.app import create_app
from host_tools.web.site import Site
from tests.host_tools.web.test_pit import text_of, text_with
from tests.support.journals import alter, new_journal
from tests.support.lines import wait_until
from tests.support.web_clients import staff_member, visitor

pytest_plugins = ["tests.support.link_fixtures"]

TIME = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d"
SEVEN = Whereabouts(port="a", name="CR-07", key_id="07")


@pytest.fixture
def host(tmp_path):
    """One run of the server, with the table's line at the port "usb"."""

    @contextmanager
    def run(open_line=None):
        with closing(Site(tmp_path / "audit.db", KeyStore(), tmp_path / "web")) as site:
            if open_line:
                site.add_table("usb", open_line)
            yield create_app(site)

    return run


def unplugged():
    raise UserError("The cable is out.")


def cards(staff):
    return re.findall(r'<article[^>]*aria-label="([^"]*)', staff.get("/pit").text)


def test_a_door_and_a_lost_link_outlast_the_host(host, plug_in):
    table, relay = plug_in()
    line = partial(SerialLine, relay.path)
    with host(line) as app:
        table.set_door(True)
        text_with(staff_member(app), "/pit", "The door is open", "Stands Door open")

    since = set()
    for _ in range(2):
        with host(unplugged) as app:
            staff = staff_member(app)
            text = text_with(staff, "/pit", "last seen open", "Lost link: The cable is out.")
            assert "CR-07 Out of reach" in text and cards(staff) == ["CR-07"]
            assert "Table CR-07 The table is out of reach" in text_of(
                visitor(app).get("/sign/CR-07")
            )
            since.add(re.search(f"Since ({TIME})", text)[1])
            assert text.count("Stands") == 2
            time.sleep(1)
    assert len(since) == 1

    table.set_door(False)
    with host(line) as app:
        staff = staff_member(app)
        wait_until(lambda: "CR-07 Connected" in text_of(staff.get("/pit")))
        wait_until(lambda: re.search(f"{TIME} {TIME} Door open", text_of(staff.get("/pit"))))
        text = text_of(staff.get("/pit"))
    assert re.search(f"CR-07 {since.pop()} {TIME} Lost link", text)
    assert "Stands" not in text and "The door" not in text


def test_a_lock_outlasts_the_host(host, installed, plug_in):
    folder = installed()
    _, relay = plug_in(folder=folder)
    with host(partial(SerialLine, relay.path)) as app:
        text_with(staff_member(app), "/pit", "CR-07 Connected")
    relay.close()
    broken = installed(name="broken")
    broken.fram.write_bytes(bytes(broken.fram.stat().st_size))
    _, relay = plug_in(name="broken", folder=broken)
    with host(partial(SerialLine, relay.path)) as app:
        text_with(staff_member(app), "/pit", "Locked", "Stands LOCKED")
    for line in (unplugged, None):
        with host(line) as app:
            text = text_with(staff_member(app), "/pit", "Gaming day", "Stands LOCKED")
            assert re.search(f"NO JOURNAL.* Since {TIME}", text)
    assert "End not seen Lost link" in text  # this server has no port for it


def test_the_journal_gives_a_faults_times_and_a_gap_hides_an_end(host, tmp_path):
    with Database(tmp_path / "audit.db", create=True) as database:
        maker = new_journal(database)
        steps = [(DOOR, 1), (DOOR, 0), (FAULT, SENSOR_STUCK, 1), (FAULT, SENSOR_STUCK, 0)]
        for minute, step in enumerate([*steps, (FAULT, SENSOR_STUCK, 1)]):
            assert maker.submit(CLOCK, 20_000, 60 * minute, source=HOST)
            assert maker.submit(*step, source=TABLE)
        maker.sync()
    alter(tmp_path / "audit.db", "DELETE FROM records WHERE number = 5")
    with host() as app:
        text = text_with(staff_member(app), "/pit", "Fault: F13 SENSOR STUCK")
    day = r"2024-10-04 00:0"
    assert re.search(
        rf"{day}4:\d\d Stands F13.*{day}2:\d\d {day}3:\d\d F13.*{day}0:\d\d End not seen Door", text
    )


@pytest.mark.parametrize(
    ("found", "ends"),
    [
        ({"port": "b"}, True),  # it has moved
        ({"key_id": "77"}, True),  # it has a new board
        ({"name": "CR-08", "key_id": "08"}, False),  # another table has its port
        ({"port": "b", "key_id": "08"}, False),  # another table has its name
    ],
)
def test_only_its_own_table_ends_an_alarm(tmp_path, found, ends):
    AlarmLog(tmp_path).begin(SEVEN, LOST_LINK)
    AlarmLog(tmp_path).reached(SEVEN.model_copy(update=found), [])
    (alarm,) = AlarmLog(tmp_path).alarms
    assert bool(alarm.ended) == ends


def test_a_log_that_cannot_be_written_says_so_and_catches_up(tmp_path):
    log = AlarmLog(tmp_path)
    (tmp_path / "alarms.new").mkdir()
    log.begin(SEVEN, "Locked")
    assert "alarms.json cannot be written" in log.error and log.alarms
    (tmp_path / "alarms.new").rmdir()
    log.reached(SEVEN, ["Locked"])
    assert log.error is None and AlarmLog(tmp_path).alarms == log.alarms


def test_the_oldest_ended_alarms_go_first(tmp_path, monkeypatch):
    monkeypatch.setattr("host_tools.web.alarm_log._MOST_ENDED", 2)
    log = AlarmLog(tmp_path)
    for text in ("stands", "one", "two", "three"):
        log.begin(SEVEN, text)
        log.reached(SEVEN, ["stands"])
    assert [each.text for each in log.alarms] == ["stands", "two", "three"]
