"""Seeded play in chips and credits, honest or forged."""

from benchmarks.journal_maker import JournalMaker
from firmware import commands as c
from firmware.outcomes import Outcomes
from host_tools.files.resources import HW
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table
from tests.host_tools.audit.forging import LOW_LIMITS
from tests.support.asia_rounds import command_of
from tests.support.credit_play import sync

TABLES = ("craps", "craps-all", "asia-poker")
_DICE = [(1, 3), (2, 2), (1, 4), (2, 3), (3, 4), (6, 6)]


def new_table(database, name, seed):
    config = load_table(HW / "tables" / f"{name}.toml").config()
    return JournalMaker(database, KeyStore(), config | {"spots": 3, "supervisor": LOW_LIMITS}, seed)


def random_command(maker, chance):
    config, spot = maker.ledger.config, chance.randint(1, 3)
    slot = 16 * chance.randrange(len(config["wagers"])) + spot - 1
    stake = chance.choice((0, 500, 1000, 2500))
    weights = {
        (c.KEYPAD, c.BET, slot, stake): 12,
        (c.TERMINAL, c.BET, slot, stake): 5,
        (c.KEYPAD, c.BUY_IN, spot, 4000): 2,
        (c.KEYPAD, c.CASH_OUT, spot): 1,
        (c.TABLE, c.KEY, chance.randint(0, 1)): 2,
        (c.KEYPAD, c.VOID): 2,
        (c.KEYPAD, c.PAID, slot): 5,
        (c.KEYPAD, c.MOVED, slot, 1 << chance.randrange(6)): 2,
        (c.KEYPAD, c.CLEAR): 2,
    }
    if config["game"] == "craps":
        weights[c.KEYPAD, c.ROLL, *chance.choice(_DICE)] = 10
    else:
        weights |= {
            (c.KEYPAD, c.DRAW, 1): 3,
            (c.KEYPAD, c.DECLARE, spot, chance.randint(0, 1), chance.choice((0, 1, 4))): 16,
            (c.KEYPAD, c.SURRENDER, spot): 2,
            (c.KEYPAD, c.SETTLE): 6,
            (c.KEYPAD, c.MISDEAL): 0.5,
        }
    source, *step = chance.choices(list(weights), weights.values())[0]
    command = command_of(step)
    command.source = source
    return command


def play(maker, chance, records, forging=0.0, as_0_1_0=False):
    """`forging` is the chance that a refused command is signed, or a number in a record changed."""
    last = maker.journal.number + records
    while maker.journal.number < last:
        command, forges = random_command(maker, chance), chance.random() < forging
        if as_0_1_0 and command.kind in (c.VOID, c.MOVED):  # whose amounts were not as today's
            continue
        if maker.ledger.refusal(command):
            if forges:
                maker.append(command, Outcomes(0))
            continue
        outcomes = maker.ledger.apply(command, maker.journal.number + 1, maker.journal.position)
        if forges and outcomes.count:
            column = chance.choice((outcomes.stake, outcomes.returned))
            column[chance.randrange(outcomes.count)] += 100
        maker.append(command, outcomes)
        if chance.random() < 0.02:
            sync(maker)
    sync(maker)
