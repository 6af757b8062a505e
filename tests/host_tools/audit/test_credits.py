"""Credit meters: honest play, and records that are validly signed and wrong."""

import random

import pytest

from firmware import commands as c
from firmware.commands import BET, BUY_IN, CASH_OUT, KEY, KEYPAD, PAID, ROLL, TERMINAL
from firmware.games.wager import LIVE
from firmware.journal.creation import config_command
from firmware.outcomes import CREDIT, PAY, Outcomes
from host_tools.replay import hands_of
from host_tools.report import Scope, build_report
from host_tools.store.timeline import timeline
from tests.host_tools.audit.forging import LOW_LIMITS, force
from tests.support.asia_rounds import AsiaJournal, asia_config
from tests.support.credit_play import sync, up_to_the_seven, void
from tests.support.journals import audit, craps_config, findings, located, new_journal

WINNING_DICE = [(1, 3), (2, 2), (1, 4), (2, 3), (3, 4)]


def assert_found(database, maker, check, expected):
    """The first finding is on the last record."""
    sync(maker)
    first = findings(database)[0]
    assert (first.check, first.record, first.expected) == (check, maker.journal.number, expected)


def random_command(chance, is_dice):
    spot = chance.randint(1, 3)
    slot = chance.choice((0, 16)) + spot - 1
    weights = {
        (BET, slot, chance.choice((0, 1000, 1000, 2500))): 14,
        (BUY_IN, spot, chance.choice((1000, 4000))): 3,
        (CASH_OUT, spot): 2,
        (KEY, chance.randint(0, 1)): 1,
        (c.VOID,): 1.5,
        (PAID, slot): 2,
        (c.CLEAR,): 1,
    }
    if is_dice:
        weights[ROLL, *chance.choice(WINNING_DICE)] = 12
    else:
        weights |= {
            (c.DRAW, 1): 2,
            (c.DECLARE, spot, chance.randint(0, 1), chance.choice((0, 1, 4))): 14,
            (c.SURRENDER, spot): 2,
            (c.SETTLE,): 4,
            (c.MISDEAL,): 0.5,
        }
    return chance.choices(list(weights), weights.values())[0]


@pytest.mark.parametrize("is_dice", [True, False], ids=["craps", "asia-poker"])
def test_random_play_in_chips_and_credits_passes_and_adds_up_alike(database, is_dice):
    if is_dice:
        maker = new_journal(database, spots=3, supervisor=LOW_LIMITS)
    else:
        maker = AsiaJournal(database, asia_config() | {"supervisor": LOW_LIMITS})
    chance = random.Random(1)
    while maker.journal.number < 3000:
        kind, *fields = random_command(chance, is_dice)
        source = TERMINAL if kind == BET and chance.random() < 0.6 else KEYPAD
        if not maker.submit(kind, *fields, source=source):
            continue
        if kind in (ROLL, c.SETTLE) and maker.ledger.outcomes.count and chance.random() < 0.3:
            for command in [(KEY, 1), (CASH_OUT, 1), (c.VOID,)]:  # the way to a debt
                maker.submit(*command)
        if chance.random() < 0.02:
            sync(maker)
    sync(maker)

    _, audited = audit(database)
    assert (audited.findings, audited.notes) == ([], [])

    report = build_report(database, Scope())
    (cashier,), (position,) = report.cashiers.values(), report.positions.values()
    assert cashier.cashed_out and cashier.debts_collected and report.total.reversals
    balances, wagers = maker.ledger.credits.balances(), maker.ledger.game.wagers
    assert [position.balances[spot + 1] for spot in range(len(balances))] == balances
    assert position.live_stakes == sum(sum(wager.stakes) for wager in wagers)
    assert position.live_wagers == sum(wager.sets[LIVE].bit_count() for wager in wagers)

    hands = hands_of("", timeline(database, *database.journals()))
    assert not any(step.disagreement for hand in hands for step in hand.steps)


@pytest.mark.parametrize(
    ("kind", "fields", "source", "check", "expected"),
    [
        (BET, (1, 100), TERMINAL, "credits", "no bet beyond $0.00 in credits"),
        (BET, (0, 2001), TERMINAL, "credits", "no bet beyond $15.00 in credits"),
        (BET, (0, 0), KEYPAD, "credits", "only credits on spot 1 hot-roller"),
        (BET, (16, 0), TERMINAL, "credits", "only chips on spot 1 sharp-shooter"),
        (BUY_IN, (1, 0), KEYPAD, "credits", "a buy-in of $0.01 to $1,000,000.00"),
        (BUY_IN, (1, 100_000_001), KEYPAD, "credits", "a buy-in of $0.01 to $1,000,000.00"),
        (BUY_IN, (17, 100), KEYPAD, "rules", "a refusal: this table has no spot 17"),
        (BUY_IN, (1, 100), TERMINAL, "control", "only bets from a terminal"),
        (CASH_OUT, (1, 0, 0, 1501), KEYPAD, "credits", "a cash-out of $15.00 in credits"),
        (CASH_OUT, (1, 1, 0, 1500), KEYPAD, "credits", "a cash-out of $15.00 in credits"),
        (CASH_OUT, (1, 0, 1, 1500), KEYPAD, "credits", "a cash-out of $15.00 in credits"),
        (CASH_OUT, (2, 0, 0, 0), KEYPAD, "credits", "no cash-out of an empty meter"),
    ],
)
def test_a_wrong_command(database, maker, kind, fields, source, check, expected):
    maker.submit(BUY_IN, 1, 2000)
    maker.submit(BET, 0, 500, source=TERMINAL)
    maker.submit(BET, 16, 500)
    force(maker, kind, *fields, source=source)
    assert_found(database, maker, check, expected)


@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize("command", [(ROLL, 3, 4), (c.VOID,)])
def test_an_outcome_that_goes_to_the_wrong_purse(database, maker, command, row):
    def flip(_, outcomes):
        outcomes.flags[row] ^= CREDIT

    maker.submit(BET, 1, 500)
    up_to_the_seven(maker)
    if command[0] == c.VOID:
        maker.submit(ROLL, 3, 4)
        maker.submit(KEY, 1)
    maker.submit(*command, tamper=flip)
    sync(maker)
    first = findings(database)[0]
    assert (first.check, first.record) == ("outcome", maker.journal.number)
    assert ("on credits" in first.expected) != ("on credits" in first.found)


def test_a_win_on_credits_paid_again_in_chips(database, maker):
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4)
    force(maker, PAID, 0, 0, 0, 2500, moves=[(PAY, 0, 2500)])
    assert_found(database, maker, "payout", "nothing due there")


@pytest.mark.parametrize(("voided", "balance"), [(False, 4500), (True, 1500)])
def test_a_held_win_cashed_out_without_the_key(database, voided, balance):
    maker = new_journal(database, supervisor=LOW_LIMITS)
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4)
    if voided:
        void(maker)
    force(maker, CASH_OUT, 1, 0, 0, balance)
    assert_found(database, maker, "credits", "the supervisor's key on after a held win")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ((CASH_OUT, 1, 1, 0, 3000), "the supervisor's key on to collect a debt"),
        ((BUY_IN, 1, 5000), "a debt of $30.00 collected first"),
    ],
)
def test_a_debt_passed_over(database, maker, command, expected):
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4)
    maker.submit(CASH_OUT, 1)
    void(maker)
    force(maker, *command)
    assert_found(database, maker, "credits", expected)


def test_a_new_configuration_that_wipes_a_meter(database, maker):
    maker.submit(BUY_IN, 1, 2000)
    maker.append(config_command(craps_config()), Outcomes(0))
    expected = "no change of configuration while a spot has credits or a debt"
    assert_found(database, maker, "control", expected)


@pytest.mark.parametrize("credits", [[2001] + [0] * 15, [0] * 16, [2000], None])
def test_a_statement_with_other_credits(database, maker, credits):
    maker.submit(BUY_IN, 1, 2000)
    maker.sync(credits=credits)
    assert located(database) == [("credits", maker.journal.number)]
