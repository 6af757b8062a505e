"""The owner of what stands goes by the order of records. The table's meters only add up money."""

import random
import subprocess
import sys

import pytest

from firmware.commands import BET, DRAW, KEY, MISDEAL, ROLL, SETTLE, SURRENDER, VOID
from host_tools.audit.meters import NAMES
from host_tools.journal.entries import Gap
from host_tools.journal.standing import fates_of
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from tests.support.asia_rounds import AsiaJournal, command_of, declare
from tests.support.journals import new_journal
from tests.support.unsigned_journal import HR, SEVEN, UnsignedJournal, craps_config


@pytest.fixture
def database():
    with Database(None, create=True) as opened:
        yield opened


def fates(database):
    (stored,) = database.journals()
    found = fates_of(timeline(database, stored))
    return {each.entry.number: each for each in found if not isinstance(each, Gap)}


def assert_agrees_with_the_meters(database, ledger):
    sets = [dict(zip(NAMES, each, strict=True)) for each in ledger.meters.readings().values()]
    meters = {name: sum(each[name] for each in sets) for name in NAMES}
    # Taken as each fate is given out, so that one given out too early would show.
    (stored,) = database.journals()
    told = [(f.voided_by, f.settlements, f.entry) for f in fates_of(timeline(database, stored))]
    standing = [each for _, settlements, _ in told for each in settlements]
    voided = [each for voided_by, _, entry in told if voided_by for each in entry.record.outcomes]
    assert len(voided) == meters["reversed"] > 0
    assert len(standing) == meters["settled"] - meters["reversed"]
    assert sum(each.stake for each in standing) == meters["staked"] - meters["reversed_staked"]
    returned = meters["returned"] - meters["reversed_returned"]
    assert sum(each.returned for each in standing) == returned


def test_what_stands_at_craps_is_what_the_meters_net(database):
    journal = new_journal(database, seed=3)
    journal.play(3000)
    journal.submit(KEY, 1)
    while journal.submit(VOID):
        pass
    journal.sync()
    assert_agrees_with_the_meters(database, journal.ledger)


def test_what_stands_at_asia_poker_is_what_the_meters_net(database):
    journal, chance = AsiaJournal(database), random.Random(1)
    journal.enter((KEY, 1))
    while journal.journal.number < 2000:
        seat = chance.randint(1, 2)
        bet = BET, seat - 1, chance.randint(1000, 1002)
        steps = bet, (DRAW, 1), declare(seat, 1), (SURRENDER, seat), (SETTLE,), (MISDEAL,), (VOID,)
        (step,) = chance.choices(steps, (8, 4, 6, 3, 8, 1, 1))
        if not journal.ledger.refusal(command_of(step)):
            journal.enter(step)
    journal.sync()
    assert_agrees_with_the_meters(database, journal.ledger)


def test_voids_go_back_roll_by_roll_and_never_past_a_configuration(database):
    journal = UnsignedJournal()
    kept, first, second = (journal.roll(dice) for dice in ("13", "22", "33"))
    voids = journal.void(), journal.void()
    journal.configure(craps_config())
    stray = journal.write(VOID)
    journal.store(database)
    found = fates(database)
    assert [found[each].voided_by for each in (second, first, kept)] == [*voids, None]
    assert [found[each].takes_back for each in (*voids, stray)] == [second, first, None]


def test_past_a_gap_a_void_names_no_roll_but_still_reverses_its_money(database):
    journal = UnsignedJournal()
    journal.bet(1, HR)
    lost = journal.roll(SEVEN)
    del journal.raws[journal.write(KEY, 1)]
    void = journal.void()
    journal.store(database)
    found = fates(database)
    assert (found[lost].voided_by, found[lost].settlements) == (None, [])
    assert (found[void].takes_back, found[void].unmatched_reversals) == (None, 0)


def test_a_fate_is_given_out_once_eight_rolls_follow_it(database):
    journal = UnsignedJournal()
    first = journal.roll("11")
    journal.roll(*["11"] * 20)
    entries = timeline(database, journal.store(database))
    next(each for each in fates_of(entries) if each.entry.record.kind == ROLL)
    assert next(entries).number == first + 9


def test_the_audit_and_its_rules_find_out_for_themselves():
    program = "import sys, host_tools.audit.database; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60).split()
    assert "host_tools.rules" in loaded
    assert "host_tools.journal.standing" not in loaded
