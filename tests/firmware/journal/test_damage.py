"""Damaged memory is rebuilt from a good copy, or the table locks. It never starts afresh."""

import pytest

from firmware.journal.storage import BOOKMARK_ADDRESSES, CHECKPOINT_ADDRESSES, RING_ADDRESS
from tests.support.memory import flip, locked_cause, restart, stored_records
from tests.support.people import ask, display, host_link, lit, throw

CHECKPOINT_BODIES = [address + 900 for address in CHECKPOINT_ADDRESSES]


def standing(table):
    return ask(table, "status"), ask(table, "meters"), ask(table, "recall"), display(table)


@pytest.fixture
def played(table):
    """Live wagers with markers, an unpaid win, and records since the second of two checkpoints."""
    link = host_link(table)
    for line in ("bet 1 hot-roller 5", "bet 2 sharp-shooter 7", "roll 1 3", "roll 2 2"):
        assert link.command(line) is None
    table.wait(31_000)
    throw(table, "14", "23")
    table.wait(31_000)
    throw(table, "34")
    assert host_link(table).command("bet 3 hot-roller 9") is None
    throw(table, "46", "55")
    return table


def test_a_power_cycle_keeps_wagers_markers_and_unpaid_payouts(played):
    before = standing(played)
    assert "spot 1 hot-roller $25.00" in before[0]
    assert lit(played.look(), "numbers") == ["10"]

    played.power_cycle()

    assert standing(played) == before
    assert lit(played.look(), "numbers") == ["10"]


@pytest.mark.parametrize("copy", [0, 1])
def test_either_checkpoint_is_rebuilt_from_the_other(played, simulate, copy):
    before = standing(played)

    table = restart(played, simulate, flip(CHECKPOINT_BODIES[copy]))

    assert standing(table) == before
    assert stored_records(table)[-1].fields == [0, 1]
    # The rebuilt copy is now good enough to stand alone.
    assert standing(restart(table, simulate, flip(CHECKPOINT_BODIES[1 - copy]))) == before


@pytest.mark.parametrize("address", BOOKMARK_ADDRESSES)
def test_one_head_is_enough(played, simulate, address):
    before = standing(played)

    assert standing(restart(played, simulate, flip(address))) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (flip(*CHECKPOINT_BODIES), "F07 JOURNAL DAMAGED: both checkpoints are damaged"),
        (flip(*CHECKPOINT_ADDRESSES), "F07 JOURNAL DAMAGED: both checkpoints are damaged"),
        (flip(*BOOKMARK_ADDRESSES), "F07 JOURNAL DAMAGED: both copies of its bookmark are damaged"),
        (lambda cells: bytes(len(cells)), "F06 NO JOURNAL: the FRAM holds no journal"),
        (lambda cells: b"\xff" * len(cells), "F06 NO JOURNAL: the FRAM holds no journal"),
    ],
)
def test_damage_beyond_repair_locks_the_table(played, simulate, change, cause):
    assert locked_cause(restart(played, simulate, change)) == cause


@pytest.mark.parametrize(("bytes_from_end", "records_back"), [(1, 0), (17, 0), (18, 1), (40, 2)])
def test_a_damaged_record_since_the_checkpoint_locks_the_table(
    played, simulate, bytes_from_end, records_back
):
    end = host_link(played).statement()

    table = restart(played, simulate, flip(RING_ADDRESS + end.position - bytes_from_end))

    damaged = end.number - records_back
    assert locked_cause(table) == f"F07 JOURNAL DAMAGED: record {damaged} is damaged"
    served = host_link(table).statement()
    assert (served.number, served.position) == (end.number, end.position)


def test_the_records_are_still_served_when_both_checkpoints_are_lost(played, simulate):
    end = host_link(played).statement()

    served = host_link(restart(played, simulate, flip(*CHECKPOINT_BODIES))).statement()

    assert (served.number, served.position, served.tag) == (end.number, end.position, end.tag)


def test_another_tables_key_locks_the_table(played):
    (played.folder.flash / "table.key").write_bytes(bytes(range(32)))

    played.power_cycle()

    assert locked_cause(played) == "F07 JOURNAL DAMAGED: no checkpoint matches this table's key"
