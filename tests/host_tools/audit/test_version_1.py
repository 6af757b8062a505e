"""Records of release 0.1.0, which hold no moves, and the journal's passage to version 2."""

import pytest

from firmware import commands as c
from firmware.commands import BET, CLEAR, KEY, PAID, ROLL, VOID
from firmware.journal.creation import config_command
from firmware.outcomes import HAND_BACK, PAY, Outcomes
from tests.host_tools.audit.forging import (
    LOW_LIMITS,
    accept,
    force,
    only_finding,
    up_to_the_seven,
    version_1,
)
from tests.support.asia_rounds import AsiaJournal, declare
from tests.support.journals import audit, craps_config, findings, new_journal

CLEARED = [(CLEAR,), (KEY, 1)]
A_LOSS_TAKEN = (BET, 0, 1000), (c.DRAW, 1), declare(1, 0), (c.SETTLE,), (PAID, 0), (KEY, 1)


@pytest.fixture
def decided(database):
    """Slot 0 has a held win of $25 on $5, and slot 16 has lost $5."""
    with version_1():
        maker = new_journal(database, supervisor=LOW_LIMITS)
        up_to_the_seven(maker)
        maker.submit(ROLL, 3, 4)
    return maker


@pytest.mark.parametrize(
    ("before", "paid", "expected"),
    [
        (CLEARED, (0, 0, 0, 2501), "$25.00 paid"),
        (CLEARED, (0, 0, 0, 2499), "$25.00 paid"),
        (CLEARED, (0, 1, 0, 2500), "$25.00 paid"),
        (CLEARED, (16, 0, 0, 0), "nothing due there"),
        ([*CLEARED, (PAID, 0)], (0, 0, 0, 2500), "nothing due there"),
        ([*CLEARED, (PAID, 0), (VOID,)], (0, 0, 0, 2500), "$25.00 collected"),
        ([*CLEARED, (VOID,)], (16, 0, 0, 0), "$5.00 paid"),
        ([(KEY, 1)], (0, 0, 0, 2500), "the losing wagers cleared first"),
        ([(CLEAR,)], (0, 0, 0, 2500), "the supervisor's key on for a held win"),
    ],
)
def test_a_wrong_payout(database, decided, before, paid, expected):
    with version_1():
        accept(decided, *before)
        force(decided, PAID, *paid)
    finding = only_finding(database, decided)
    assert (finding.check, finding.expected) == ("payout", expected)


@pytest.mark.parametrize(("cents", "expected"), [(2000, []), (51_000, ["$20.00 paid"])])
def test_a_surrendered_stake_that_was_never_taken_is_not_owed(database, cents, expected):
    with version_1():
        journal = AsiaJournal(database)
        journal.enter(*A_LOSS_TAKEN, (BET, 0, 50_000), (c.DRAW, 1), (c.SURRENDER, 1), (VOID,))
        journal.enter(declare(1, 1), (c.SETTLE,))
        force(journal, PAID, 0, 0, 0, cents)
    journal.sync()
    assert [finding.expected for finding in findings(database)] == expected


@pytest.mark.parametrize(("cents", "passes"), [(0, True), (1000, True), (1001, False)])
def test_a_stake_lost_again_may_or_may_not_have_been_put_back(database, cents, passes):
    with version_1():
        journal = AsiaJournal(database)
        journal.enter(*A_LOSS_TAKEN, (VOID,), (c.SETTLE,))
        force(journal, PAID, 0, 0, 0, cents)
    journal.sync()
    assert (not findings(database)) == passes


@pytest.mark.parametrize("command", [(CLEAR,), (c.MOVED, 0, 1 << PAY)])
def test_a_command_that_should_have_been_refused(database, decided, command):
    with version_1():
        accept(decided, (CLEAR,))
        force(decided, *command)
    assert only_finding(database, decided).check == "rules"


def test_an_unpaid_win_stands_in_the_way_of_a_new_configuration(database, decided):
    decided.append(config_command(craps_config()), Outcomes(0))
    assert "a payout is due" in only_finding(database, decided).expected


def test_unfinished_business_is_a_note_until_the_place_is_square(database, decided):
    with version_1():
        accept(decided, *CLEARED, (BET, 1, 500))
    first = force(decided, PAID, 0, 0, 0, 2500, moves=[(PAY, 0, 2500), (HAND_BACK, 0, 0)])
    accept(decided, (BET, 1, 0))
    force(decided, PAID, 0, 0, 0, 2500, moves=[(PAY, 0, 2500)])
    assert only_finding(database, decided).expected == "nothing due there"
    (note,) = audit(database)[1].notes
    assert f"from record {first}. Those at spot 1 hot-roller are not proven" in note


def test_no_way_back_to_version_1(database, maker):
    with version_1():
        accept(maker, (BET, 0, 500), (BET, 1, 500))
    assert only_finding(database, maker, number=2).found == "version 1"


def test_the_rules_of_throws_that_came_later_do_not_reach_back(database):
    with version_1():
        maker = new_journal(database)
        for step in [(c.READING, 4), (c.NO_ROLL,)], [(ROLL, 1, 1), (ROLL, 1, 1)]:
            force(maker, c.CLOSE, source=c.SHAKER)
            for record in step:
                force(maker, *record)
    maker.sync()
    assert not findings(database)
