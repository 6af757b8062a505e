"""One session with a table in simulated time, when its memory or the database is not as it was."""

from itertools import pairwise

import pytest

from firmware.journal.storage import RING_ADDRESS
from host_tools.errors import UserError
from host_tools.link.table_sync import TableSync
from host_tools.store.database import Database
from host_tools.store.timeline import Entry, Gap, timeline
from tests.support.linked_tables import fram_records, pad_journal, wrap_ring
from tests.support.people import host_link

pytest_plugins = ["tests.support.link_fixtures"]


@pytest.fixture
def database():
    with Database(None, create=True) as database:
        yield database


def synced(table, database):
    sync = TableSync(host_link(table), database)
    sync.take_statement()
    return sync


def roll(table, *dice):
    link = host_link(table)
    for each in dice:
        assert link.command(f"roll {each}") is None


def flip(folder, number, offset):
    """Damage one byte of a stopped table's record, and return the records as they were."""
    sound = fram_records(folder)
    cells = bytearray(folder.fram.read_bytes())
    start = RING_ADDRESS + sum(len(raw) for _, raw in sound[: number - 1])
    cells[start + offset % len(sound[number - 1][1])] ^= 0x10
    folder.fram.write_bytes(cells)
    return sound


def test_a_commit_that_fails_acknowledges_nothing(table, database):
    sync = TableSync(host_link(table), database)
    assert sync.catch_up()
    database._connection.execute("PRAGMA query_only = ON")
    with pytest.raises(UserError, match="readonly"):
        sync.commit()
    assert sync.link.statement().facts["acked_number"] == 0
    database._connection.execute("PRAGMA query_only = OFF")
    sync.commit()
    assert sync.link.statement().facts["acked_number"] == len(fram_records(table.folder))


@pytest.mark.parametrize(("offset", "lost"), [(0, [10]), (1, [10]), (6, [10]), (-1, [])], ids=str)
def test_damage_to_an_unacknowledged_record_costs_at_most_that_record(
    offset, lost, installed, simulate, database
):
    folder = installed()
    pad_journal(folder, 30)
    sound = flip(folder, 10, offset)
    table = simulate(folder=folder)
    sync = synced(table, database)
    stored = list(database.records(sync.journal))
    assert stored[:-1] == [row for row in sound if row[0] not in lost]
    assert [(each.number, each.reason) for each in database.set_aside(sync.journal)] == [
        (10, "damaged")
    ]
    assert sync.link.command("roll 1 2") is None
    assert [number for number, _ in sync.catch_up()] == [stored[-1][0] + 1]


def test_a_locked_table_gives_up_its_journal_and_is_not_acknowledged(simulate, database):
    table = simulate()
    roll(table, "1 2", "2 2", "3 2", "4 2")
    table.power_off()
    damaged = len(fram_records(table.folder)) - 2
    sound = flip(table.folder, damaged, 5)
    image = table.folder.fram.read_bytes()
    locked = simulate(folder=table.folder)
    for _ in range(2):
        sync = synced(locked, database)
        assert f"record {damaged} is damaged" in sync.locked
        assert not sync.diverged
        assert list(database.records(sync.journal)) == [r for r in sound if r[0] != damaged]
        assert sync.cursor.tag == sound[-1][1][-10:]
    assert sync.link.statement().facts["acked_number"] == 0
    assert table.folder.fram.read_bytes() == image


@pytest.mark.parametrize("rolls_since", [0, 2, 9], ids=["shorter", "as long", "longer"])
def test_a_rolled_back_table_is_set_aside_and_not_acknowledged(rolls_since, simulate, database):
    table = simulate()
    older = table.folder.fram.read_bytes()
    roll(table, "1 2", "2 2", "3 2")
    journal = synced(table, database).journal
    held = list(database.records(journal))
    table.power_off()
    table.folder.fram.write_bytes(older)
    table = simulate(folder=table.folder)
    roll(table, *["6 6"] * rolls_since)
    sync = synced(table, database)
    assert sync.diverged
    assert list(database.records(journal)) == held
    assert [each.reason for each in database.set_aside(journal)] == ["forked"] * (rolls_since + 1)
    assert sync.link.statement().facts["acked_number"] == 0


def test_a_fresh_database_gets_acknowledged_records_that_are_still_there(table, database):
    roll(table, "1 2", "2 2")
    with Database(None, create=True) as first:
        synced(table, first)
    roll(table, "3 2")
    sync = synced(table, database)
    assert list(database.records(sync.journal)) == fram_records(table.folder)


def still_whole(table, written):
    """Those of the records that the FRAM has with the tag before them, by a search of its bytes."""
    cells = table.folder.fram.read_bytes()
    return [(n, raw) for (_, before), (n, raw) in pairwise(written) if before[-10:] + raw in cells]


@pytest.mark.parametrize("is_restored", [False, True], ids=["new", "restored"])
def test_after_a_wrap_a_database_gets_all_that_the_ring_keeps_and_can_read_it(
    is_restored, installed, simulate, database
):
    table = simulate(folder=installed())
    had = synced(table, database).cursor.number if is_restored else 0
    table.power_off()
    pad_journal(table.folder, 400)
    table = simulate(folder=table.folder)
    assert host_link(table).command("bet 1 hot-roller 5") is None
    roll(table, "1 3", "2 2", "1 4", "2 3", "3 4")
    table, written = wrap_ring(simulate, table)
    kept = still_whole(table, written)

    sync = synced(table, database)
    sync.ask_for_config()
    sync.take_statement()

    assert not sync.diverged
    assert sync.gaps == [(had + 1, kept[0][0] - 1)]
    stored = list(database.records(sync.journal, had + 1))
    assert stored[: len(kept)] == kept
    assert [number for number, _ in stored] == list(range(kept[0][0], sync.statement.number + 1))
    read = list(timeline(database, database.journals()[0]))
    assert [each for each in read if isinstance(each, Gap)] == [
        Gap("CR-07", had + 1, kept[0][0] - 1, "missing")
    ]
    wins = [o.returned for each in read if isinstance(each, Entry) for o in each.record.outcomes]
    assert wins == [3000]

    again = synced(table, database)
    again.ask_for_config()
    assert again.old_gaps == sync.gaps
    assert again.link.statement().number == sync.statement.number, "one copy is enough"


def test_records_that_a_database_lost_are_fetched_again(table, database):
    roll(table, "1 2", "2 2", "3 2")
    journal = synced(table, database).journal
    database._connection.execute("DELETE FROM records WHERE number IN (1, 2, 4) OR number > 5")
    sync = synced(table, database)
    assert sync.old_gaps[:2] == [(1, 2), (4, 4)]
    assert sync.gaps == []
    assert list(database.records(journal)) == fram_records(table.folder)


def test_play_during_the_reading_of_the_ring_does_not_stall_it(installed, simulate, database):
    table, written = wrap_ring(simulate, simulate(folder=installed()))
    link = host_link(table)
    stream_from = link.stream_from

    def after_a_roll(position):
        if link.table_number < len(written) + 205:
            link.command("roll 1 2")
        stream_from(position)

    link.stream_from = after_a_roll
    sync = TableSync(link, database)
    sync.take_statement()
    kept = still_whole(table, written)
    assert list(database.records(sync.journal, kept[0][0], kept[-1][0])) == kept
