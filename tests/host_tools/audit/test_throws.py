"""Signed journals in which a shaker's throw gets a second chance, and honest ones."""

import pytest

from benchmarks.journal_maker import JournalMaker
from firmware import commands as c
from firmware.commands import Command
from firmware.outcomes import Outcomes
from host_tools.files.resources import HW
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table
from tests.support.journals import located

THROW = c.CLOSE, c.SHAKER
READ = c.READING, c.DICE_HEAD, 0, 2, 5
REFUSED = c.READING, c.DICE_HEAD, 4
DISPUTE = c.DISAGREEMENT, c.TABLE, 2, 5
RESTART = c.BOOT, c.TABLE
KEY_ON = c.KEY, c.TABLE, 1
CALLED = c.NO_ROLL, c.KEYPAD
DOME = c.NO_ROLL, c.SHAKER, c.DOME_OPENED
COMMITTED = c.ROLL, c.DICE_HEAD, 2, 5
KEYED_OTHERWISE = c.ROLL, c.KEYPAD, 6, 2
CLOSED = c.CLOSE, c.KEYPAD
FIRST_DIE = c.FIRST_DIE, c.KEYPAD, 6
BET = c.BET, c.KEYPAD, 0, 0  # no stake, so no move


def checks_failed_by_the_last(database, maker, records):
    for record in records:
        maker.append(Command().set(*record), Outcomes(0))
    maker.sync()
    found = located(database)
    assert all(number == maker.journal.number for _, number in found)
    return [check for check, _ in found]


@pytest.mark.parametrize(
    "records",
    [
        [THROW, COMMITTED, THROW, DOME, THROW, READ, RESTART, COMMITTED],
        [THROW, READ, (c.ROLL, c.KEYPAD, 5, 2)],
        [THROW, READ, DISPUTE, KEYED_OTHERWISE],
        [THROW, REFUSED, KEYED_OTHERWISE, THROW, REFUSED, KEY_ON, CALLED],
        [THROW, COMMITTED, CLOSED, KEYED_OTHERWISE, KEYED_OTHERWISE],
        [THROW, COMMITTED, CALLED, KEYED_OTHERWISE],
        [THROW, COMMITTED, KEY_ON, (c.VOID, c.KEYPAD), KEYED_OTHERWISE],
        [FIRST_DIE, (c.CANCEL, c.KEYPAD), BET],
        [FIRST_DIE, (c.ROLL, c.KEYPAD, 6, 6), BET],
        [THROW, RESTART, KEY_ON, CALLED, THROW, READ, CALLED],
        [RESTART, CALLED],
    ],
)
def test_honest_throws_pass(database, maker, records):
    assert checks_failed_by_the_last(database, maker, records) == []


@pytest.mark.parametrize(
    "records",
    [
        [THROW, THROW],
        [THROW, READ, CALLED],
        [THROW, RESTART, CALLED],
        [THROW, REFUSED, READ],
        [THROW, REFUSED, CALLED],
        [THROW, COMMITTED, KEYED_OTHERWISE],
        [THROW, (c.ROLL, c.KEYPAD, 1, 1), BET, KEYED_OTHERWISE],
        [FIRST_DIE, BET],
        [FIRST_DIE, RESTART, BET],
        [COMMITTED],
        [THROW, COMMITTED, COMMITTED],
        [THROW, READ, (c.ROLL, c.DICE_HEAD, 2, 6)],
        [THROW, REFUSED, COMMITTED],
        [THROW, READ, KEYED_OTHERWISE],
        [THROW, READ, DISPUTE, KEYED_OTHERWISE, THROW, READ, KEYED_OTHERWISE],
        [THROW, READ, (c.DISAGREEMENT, c.TABLE, 1, 1)],
    ],
)
def test_a_second_chance_is_a_finding(database, maker, records):
    assert checks_failed_by_the_last(database, maker, records) == ["throw"]


@pytest.mark.parametrize(
    ("records", "checks"),
    [
        ([THROW, DOME, THROW, (c.SHAKE, c.DICE_HEAD, 1, 2, 3)], []),
        ([THROW, RESTART, (c.DRAW, c.KEYPAD, 3)], ["throw"]),
        ([THROW, RESTART, (c.MISDEAL, c.KEYPAD)], ["throw"]),
        ([(c.DRAW, c.KEYPAD, 3), CALLED], ["rules"]),
    ],
)
def test_asia_poker(database, records, checks):
    config = load_table(HW / "tables" / "asia-poker.toml").config()
    maker = JournalMaker(database, KeyStore(), config)
    assert checks_failed_by_the_last(database, maker, records) == checks
