"""Validly signed moves of chips that are wrong, and honest ones."""

import random

import pytest

from firmware import commands as c
from firmware.commands import BET, CLEAR, KEY, MOVED, PAID, ROLL, VOID
from firmware.journal.creation import config_command
from firmware.outcomes import COLLECT, HAND_BACK, MOVE, PAY, PUT_UP, TAKE, WAYS, Outcomes
from tests.host_tools.audit.forging import LOW_LIMITS, accept, force, only_finding, up_to_the_seven
from tests.support.asia_rounds import AsiaJournal, asia_config
from tests.support.credit_play import sync
from tests.support.journals import audit, craps_config, findings, new_journal

WIN, STAKE, LOSER = (PAY, 0, 2500), (HAND_BACK, 0, 500), (TAKE, 16, 500)
CLEARED = [(CLEAR,), (KEY, 1)]
DICE = [(1, 3), (2, 2), (1, 4), (2, 3), (3, 4)]


@pytest.fixture
def decided(database):
    """Slot 0 has a held win of $25 on $5, and slot 16 has lost $5."""
    maker = new_journal(database, supervisor=LOW_LIMITS)
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4)
    return maker


def random_table(database, is_dice):
    if is_dice:
        return new_journal(database, spots=2, supervisor=LOW_LIMITS)
    return AsiaJournal(database, asia_config() | {"spots": 2, "supervisor": LOW_LIMITS})


def random_step(maker, chance, is_dice, diligence, tamper=None):
    """A dealer of little diligence lets the moves of many rounds and voids pile up."""
    spot = chance.randint(1, 2)
    slot = chance.choice((0, 16)) + spot - 1
    weights = {
        (BET, slot, chance.choice((0, 1000, 1000, 2500, 7000))): 14,
        (c.BUY_IN, spot, 4000): 1,
        (c.CASH_OUT, spot): 0.5,
        (KEY, chance.randint(0, 1)): 3,
        (VOID,): 4,
        (PAID, slot): 2 * diligence,
        (MOVED, slot, 1 << chance.randrange(len(WAYS))): 12 * diligence,
        (MOVED, slot, chance.randrange(64)): 2 * diligence,
        (CLEAR,): diligence,
    }
    if is_dice:
        weights[ROLL, *chance.choice(DICE)] = 14
    else:
        weights |= {
            (c.DRAW, 1): 3,
            (c.DECLARE, spot, chance.randint(0, 1), chance.choice((0, 0, 1, 4))): 14,
            (c.SURRENDER, spot): 2,
            (c.SETTLE,): 6,
            (c.MISDEAL,): 0.5,
        }
    kind, *fields = chance.choices(list(weights), weights.values())[0]
    source = c.TERMINAL if kind == BET and chance.random() < 0.2 else c.KEYPAD
    maker.submit(kind, *fields, source=source, tamper=tamper)
    if chance.random() < 0.02:
        sync(maker)


@pytest.mark.parametrize("diligence", [0.2, 2])
@pytest.mark.parametrize("is_dice", [True, False], ids=["craps", "asia-poker"])
def test_honest_moves_pass(database, is_dice, diligence):
    maker, chance = random_table(database, is_dice), random.Random(1)
    while maker.journal.number < 3000:
        random_step(maker, chance, is_dice, diligence)
    sync(maker)
    _, report = audit(database)
    assert (report.findings, report.notes) == ([], [])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("is_dice", [True, False], ids=["craps", "asia-poker"])
def test_one_move_that_is_a_cent_out_is_one_finding(database, is_dice, seed):
    maker, chance = random_table(database, is_dice), random.Random(seed)
    wrong = []

    def tamper(command, outcomes):
        is_move = outcomes.count and outcomes.type[0] == MOVE
        if is_move and command.kind != BET and maker.journal.number > 100 and not wrong:
            outcomes.stake[0] += chance.choice((-1, 1))
            wrong.append(maker.journal.number + 1)

    while maker.journal.number < 400:
        random_step(maker, chance, is_dice, 2, tamper)
    sync(maker)
    (finding,) = findings(database)
    assert finding.check == "payout" and finding.record >= wrong[0]


@pytest.mark.parametrize(
    ("before", "command", "moves", "expected"),
    [
        (CLEARED, (PAID, 0, 0, 0, 2501), [(PAY, 0, 2501), STAKE], "the tray $25.00 down"),
        (CLEARED, (PAID, 0, 0, 0, 2499), [(PAY, 0, 2499), STAKE], "the tray $25.00 down"),
        (CLEARED, (PAID, 0, 0, 0, 3000), [(PAY, 0, 3000)], "$0.00 on the felt"),
        (CLEARED, (PAID, 0, 0, 0, 0), [], "once nothing is due"),
        (CLEARED, (PAID, 0, 0, 1, 2500), [WIN, STAKE], "$25.00 paid, as its moves"),
        (CLEARED, (PAID, 0, 1, 0, 2500), [WIN, STAKE], "$25.00 paid, as its moves"),
        (CLEARED, (PAID, 1, 0, 0, 2500), [WIN, STAKE], "spot 2 hot-roller only"),
        (CLEARED, (PAID, 1, 0, 0, 0), [], "nothing due there"),
        (CLEARED, (MOVED, 0, 1 << HAND_BACK), [(HAND_BACK, 0, 501)], "than the $5.00 there"),
        (CLEARED, (MOVED, 0, 1 << HAND_BACK), [WIN], "the moves that `moved` names"),
        (CLEARED, (MOVED, 0, 1 << PAY), [], "the moves that `moved` names"),
        (CLEARED, (MOVED, 0, 1 << COLLECT), [(COLLECT, 0, 1)], "beyond what is owed"),
        (CLEARED, (MOVED, 1, 1 << PAY), [(PAY, 1, 1)], "nothing due there"),
        ([*CLEARED, (PAID, 0)], (PAID, 0, 0, 0, 2500), [WIN], "nothing due there"),
        ([*CLEARED, (PAID, 0), (VOID,)], (PAID, 0, 0, 0, 2500), [WIN], "beyond what is owed"),
        ([(KEY, 1)], (PAID, 0, 0, 0, 2500), [WIN, STAKE], "cleared first"),
        ([], (MOVED, 0, 1 << HAND_BACK), [STAKE], "cleared first"),
        ([(CLEAR,)], (PAID, 0, 0, 0, 2500), [WIN, STAKE], "supervisor's key"),
        ([(CLEAR,), (MOVED, 0, 1 << HAND_BACK)], (MOVED, 0, 1 << PAY), [WIN], "supervisor's key"),
        ([], (CLEAR,), [LOSER, STAKE], "only losing stakes"),
        ([], (CLEAR,), [(TAKE, 16, 501)], "than the $5.00 there"),
        ([], (CLEAR,), [(TAKE, 16, 499)], "taken whole"),
        ([], (MOVED, 16, 1 << TAKE), [(TAKE, 16, 499)], "taken whole"),
        ([(BET, 1, 500)], (CLEAR,), [LOSER, (TAKE, 1, 500)], "nothing due there"),
        ([], (BET, 1, 500), [], "$5.00 from player to felt"),
        ([(BET, 1, 500)], (BET, 1, 700), [(PUT_UP, 1, 700)], "$2.00 from player to felt"),
        ([(BET, 1, 500)], (BET, 1, 0), [(PAY, 1, 500)], "$5.00 from felt to player"),
        ([(BET, 1, 500)], (BET, 1, 500), [(PUT_UP, 1, 500)], "no move"),
        ([], (c.CLOSE,), [LOSER], "no move of chips in `close`"),
        ([], (c.BUY_IN, 1, 500), [(COLLECT, 0, 500)], "no move of chips in `buy-in`"),
    ],
)
def test_a_wrong_move(database, decided, before, command, moves, expected):
    accept(decided, *before)
    number = force(decided, *command, moves=moves)
    # The ledger has not seen that record, so it cannot say what is due.
    decided.sync(due=None, credits=[500 * (command[0] == c.BUY_IN)] + [0] * 15)
    (finding,) = findings(database)
    assert (finding.check, finding.record) == ("payout", number)
    assert expected in finding.expected


def test_a_terminals_bet_moves_no_chips(database, maker):
    accept(maker, (c.BUY_IN, 1, 500))
    force(maker, BET, 0, 500, source=c.TERMINAL, moves=[(PUT_UP, 0, 500)])
    assert only_finding(database, maker, credits=[0] * 16).expected == "no move"


def test_a_move_at_no_place(database, decided):
    force(decided, CLEAR, moves=[(TAKE, 99, 500)])
    assert "no slot 99" in only_finding(database, decided).expected


@pytest.mark.parametrize(
    ("due", "expected"),
    [
        ([0, 1], "$0.00 on the felt and the tray $25.00 down"),
        ([1, 0], "$0.00 on the felt and the tray $5.00 up"),
        ([1], "what is due on 2 wagers"),
    ],
)
def test_a_statement_that_forgets_what_is_due(database, decided, due, expected):
    decided.sync(due=due)
    decided.sync(due=[1, 1] if len(due) == 1 else due)
    (finding,) = findings(database)
    assert finding.check == "payout" and expected in finding.expected


def test_a_new_configuration_waits_for_the_losers_too(database, maker):
    accept(maker, (BET, 0, 500), (ROLL, 3, 4))
    maker.append(config_command(craps_config()), Outcomes(0))
    assert "a payout is due" in only_finding(database, maker).expected
