"""The sensor scan and the LED frame, with the real drivers, under MicroPython's heap lock."""

from pathlib import Path

import pytest

from host_tools.simulator.folder import TableFolder
from tests.support.micropython import run_on_micropython
from tests.support.tables import table_file

PROGRAM = Path(__file__).parent / "on_micropython" / "locked_pins.py"


@pytest.fixture
def trial(tmp_path):
    folder = TableFolder(tmp_path / "table")
    folder.install(table_file(tmp_path))
    return lambda name: run_on_micropython(PROGRAM, folder.path, name)


def test_a_scan_follows_chips_and_a_broken_cable(trial):
    report = trial("scan_moving_chips")

    assert report["allocated"] is None
    assert report["changes"] > report["arrivals"] > 100
    assert report["broken"] > 0
    assert report["trusted"]
    assert report["ticks_wrapped"]


def test_a_poll_that_places_nothing(trial):
    report = trial("poll_with_nothing_placed")

    assert report == {"allocated": None, "records": 0, "live": 32, "ticks_wrapped": True}


def test_frames_through_a_hand_with_its_blinks(trial):
    report = trial("paint_frames")

    assert report["allocated"] is None
    assert report["different_frames"] > 20
    assert report["blinks"] > 20
    assert report["ticks_wrapped"]


def test_the_lock_catches_an_allocation(trial):
    assert "heap is locked" in trial("list_payouts")["allocated"]
