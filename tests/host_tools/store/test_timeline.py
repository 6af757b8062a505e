import random

import pytest

from firmware import commands
from host_tools.errors import UserError
from host_tools.journal.local_time import parse_time, zone_named
from host_tools.store.database import Database
from host_tools.store.timeline import Entry, Gap, timeline
from tests.support.unsigned_journal import HR, UnsignedJournal, craps_config, unix

NOON = unix("2026-03-01T12:00Z")


def read(journal):
    with Database(None, create=True) as database:
        return list(timeline(database, journal.store(database)))


def times(journal):
    entries = (each for each in read(journal) if isinstance(each, Entry))
    return {each.number: (each.time, each.estimated) for each in entries}


def test_records_are_dated_both_ways_from_a_clock():
    journal = UnsignedJournal(time=None)
    before = journal.roll("11", seconds=7)
    journal.clock("2026-03-01T12:00Z", seconds=30)
    after = journal.roll("11", seconds=5)
    dated = times(journal)
    assert [dated[n] for n in (2, before, after)] == [(NOON + s, False) for s in (-37, -30, 5)]


def test_a_boot_without_a_clock_gets_a_lower_bound_and_borrows_no_later_clock():
    journal = UnsignedJournal()
    journal.write(commands.BOOT)
    unsure = journal.roll("11", seconds=60)
    journal.write(commands.BOOT)
    sure = journal.roll("11", seconds=1)
    journal.clock("2026-03-01T15:00Z", seconds=10)
    dated = times(journal)
    assert dated[unsure] == (NOON + 60, True)
    assert dated[sure] == (NOON + 3 * 3600 - 10, False)


def test_with_no_clock_records_are_undated():
    journal = UnsignedJournal(time=None)
    journal.roll("11", seconds=9)
    assert times(journal) == dict.fromkeys((1, 2, 3), (None, False))


def test_gaps_are_stated_and_make_the_time_unsure():
    journal = UnsignedJournal()
    journal.roll(*["11"] * 6, seconds=10)
    del journal.raws[4], journal.raws[5], journal.raws[9]
    journal.raws[7] = b"junk"
    assert [str(each) for each in read(journal) if isinstance(each, Gap)] == [
        "records 4 to 5: missing",
        "record 7: undecodable",
        "record 9: missing",
    ]
    assert times(journal)[6] == (NOON + 10, True)


def test_a_name_with_a_control_character_is_not_passed_on():
    journal = UnsignedJournal()
    journal.configure(craps_config("\x1b[2J"))
    journal.roll("11", "11")
    assert [(gap.table, gap.count) for gap in read(journal)[3:]] == [("CR-07", 1), ("CR-07", 2)]


@pytest.mark.parametrize("seed", range(40))
def test_every_number_is_accounted_for_whatever_the_damage(seed):
    generator = random.Random(seed)
    journal = UnsignedJournal()
    journal.bet(1, HR)
    journal.roll("13", "34", "11")
    for number in generator.sample(sorted(journal.raws), 3):
        raw = bytearray(journal.raws[number])
        raw[generator.randrange(len(raw) - 10)] = generator.randrange(256)
        journal.raws[number] = bytes(raw)
    spans = [
        range(each.first, each.last + 1) if isinstance(each, Gap) else [each.number]
        for each in read(journal)
    ]
    assert [number for span in spans for number in span] == list(range(1, journal.number + 1))


def test_a_time_that_comes_twice_needs_its_offset():
    zone = zone_named("America/New_York")
    with pytest.raises(UserError, match="Add the offset"):
        parse_time("2026-11-01 01:30", zone)
    assert parse_time("2026-11-01 01:30-05:00", zone) == unix("2026-11-01T06:30Z")
    assert parse_time("2026-07-01 08:00", zone) == unix("2026-07-01T12:00Z")
