"""The FRAM's driver, through main.py, against a simulated chip with faults."""

import pytest

from firmware import commands
from firmware.journal.storage import CHECKPOINT_ADDRESSES, RING_ADDRESS
from host_tools.simulator.folder import TableFolder
from tests.support.memory import locked_cause, stored_records
from tests.support.people import HR, ask, display, host_link, serial_text, throw
from tests.support.tables import table_file


@pytest.mark.parametrize("kib", [128, 256, 512])
def test_the_size_comes_from_the_chips_id(simulate, tmp_path, kib):
    folder = TableFolder(tmp_path / "sized")
    folder.install(table_file(tmp_path), fram_bytes=kib * 1024)

    journal = ask(simulate(folder=folder), "memory")[1]

    assert journal.endswith(f" of {kib * 1024 - RING_ADDRESS} bytes free")


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("attached", False, "F04 NO FRAM: nothing answers"),
        ("identity", [0x04, 0x7F, 0x05, 0x09], "F05 FRAM FAULTY: ID 047f0509 is not"),
        ("identity", [0xC2, 0x20, 0x49, 0x03], "F05 FRAM FAULTY: ID c2204903 is not"),
        ("status", 0x04, "F05 FRAM FAULTY: its block protection is on"),
        ("status", 0x08, "F05 FRAM FAULTY: its block protection is on"),
        ("reach", 256 * 1024, "F05 FRAM FAULTY: address 0x40000 is an alias"),
        ("reach", 64 * 1024, "F05 FRAM FAULTY: address 0x10000 is an alias"),
        ("drops_writes", True, "F05 FRAM FAULTY: it did not keep"),
    ],
)
def test_a_bad_chip_locks_the_table(table, setting, value, cause):
    table.set_chip("fram", setting, value)

    assert locked_cause(table).startswith(cause)


def test_nothing_is_shown_of_a_roll_whose_write_is_dropped(table):
    table.set_sensor(1, HR, True)
    throw(table, "13", "22", "14", "23")
    before = ask(table, "status")
    table.set_chip("fram", "drops_writes", True)

    table.press("34")
    table.wait(200)

    printed = serial_text(table)
    assert "LOCKED F05" in printed
    assert "roll" not in printed
    assert "settlement" not in printed
    assert display(table)[0] == "TABLE LOCKED"
    assert not table.look().lamps
    table.set_chip("fram", "drops_writes", False)
    table.power_cycle()
    assert ask(table, "status") == before


def test_a_worn_cell_in_the_ring_locks_rather_than_restarts_for_ever(table):
    table.set_chip("fram", "worn_cell", RING_ADDRESS + host_link(table).statement().position)

    table.press("34")
    table.wait(500)

    assert display(table)[:2] == ["TABLE LOCKED", "F05 FRAM FAULTY"]
    assert table.look().boots == 2


def test_a_worn_cell_in_a_checkpoint_locks_rather_than_restarts_for_ever(table):
    generation = CHECKPOINT_ADDRESSES[0] + 6
    table.set_chip("fram", "worn_cell", generation)

    table.wait(35_000)

    assert display(table)[:2] == ["TABLE LOCKED", "F05 FRAM FAULTY"]
    crash, boot = stored_records(table)[-2:]
    assert b"did not keep" in crash.text
    assert (boot.kind, boot.fields) == (commands.BOOT, [commands.AFTER_CRASH, 1])
