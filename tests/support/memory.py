"""Reads and damages a simulated table's FRAM."""

from firmware.journal.records import Record, stated_length
from firmware.journal.storage import RING_ADDRESS
from tests.support.people import ask, display


def stored_records(table):
    """Every record of a journal that has not wrapped."""
    ring = memoryview(table.folder.fram.read_bytes())[RING_ADDRESS:]
    found = []
    while length := stated_length(ring):
        found.append(Record(ring[:length]))
        ring = ring[length:]
    return found


def flip(*addresses):
    def change(cells):
        for address in addresses:
            cells[address] ^= 4
        return cells

    return change


def restart(table, simulate, change):
    """The same table, started again once `change` has been made to its FRAM."""
    table.power_off()
    fram = table.folder.fram
    changed = bytes(change(bytearray(fram.read_bytes())))
    fram.write_bytes(changed)
    table = simulate(folder=table.folder)
    table.started_with = changed
    return table


def locked_cause(table):
    """What both the display and the console give. No input or restart may change the journal."""
    before = getattr(table, "started_with", None) or table.folder.fram.read_bytes()
    table.power_cycle()
    table.turn_key(True)
    table.press("34")
    (answer,) = ask(table, "roll 3 4")
    shown = display(table)
    assert shown[0] == "TABLE LOCKED"
    assert answer.startswith(f"LOCKED {shown[1]}: {shown[2]}")
    # Byte 0 is the self-test's.
    assert table.folder.fram.read_bytes()[1:] == before[1:]
    return answer.removeprefix("LOCKED ")
