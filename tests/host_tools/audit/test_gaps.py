"""A gap is one finding, and play is proved again after it."""

import json
import random
from contextlib import nullcontext

import pytest

from firmware import commands as c
from firmware.commands import BET, ROLL, Command
from firmware.journal.creation import config_command
from firmware.outcomes import Outcomes
from tests.host_tools.audit.forging import accept, up_to_the_seven, version_1
from tests.host_tools.audit.random_play import TABLES, new_table, play
from tests.support.asia_rounds import UP_TO_SETTLE, AsiaJournal
from tests.support.journals import alter, audit, craps_config, findings, located

SEVEN_OUT = (ROLL, 3, 4), (ROLL, 2, 2), (ROLL, 3, 4)


def lose(database, first, last):
    alter(database.path, f"DELETE FROM records WHERE number BETWEEN {first} AND {last}")


def copy(maker, text=None):
    command = Command().set(c.CONFIG_COPY, c.HOST)
    command.text = text or json.dumps(maker.ledger.config, sort_keys=True).encode()
    maker.append(command, Outcomes(0))
    return maker.journal.number


def overpay(_, outcomes):
    outcomes.returned[outcomes.count - 1] += 100


def wrong_win(maker):
    up_to_the_seven(maker)
    assert maker.submit(ROLL, 3, 4, tamper=overpay)
    return maker.journal.number


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", TABLES)
def test_an_honest_table_has_no_finding_but_its_gaps(database, name, seed):
    maker, chance = new_table(database, name, seed), random.Random(seed)
    play(maker, chance, 900)
    copy(maker)
    maker.sync(credits=maker.ledger.credits.balances())
    starts = chance.randint(2, 200), chance.randint(300, 450)
    for first in starts:
        lose(database, first, first + chance.randrange(60))
    assert located(database) == [("chain", first) for first in starts]
    assert audit(database)[1].replayed > 500


@pytest.mark.parametrize("seed", range(6))
def test_so_has_a_table_of_version_1(database, seed):
    with version_1():
        maker = new_table(database, "craps", seed)
        play(maker, random.Random(seed), 800, as_0_1_0=True)
    lose(database, 100, 130)
    assert located(database) == [("chain", 100)]
    assert audit(database)[1].replayed > 500


@pytest.mark.parametrize("format_", [nullcontext, version_1])
@pytest.mark.parametrize("first", [1, 3], ids=["with the configuration", "after it"])
def test_a_wrong_payout_after_the_pick_up_is_found(database, format_, first):
    with format_():
        maker = new_table(database, "craps", 0)
        up_to_the_seven(maker)
        accept(maker, *SEVEN_OUT)
        wrong = wrong_win(maker)
        if first == 1:
            copy(maker)
    maker.sync()
    lose(database, first, 5)
    assert located(database) == [("chain", first), ("outcome", wrong)]
    assert findings(database)[0].expected == f"records {first} to 5"
    assert audit(database)[1].table == "CR-07"


def test_asia_poker_picks_up_at_the_next_round(database):
    journal = AsiaJournal(database)
    journal.enter(*UP_TO_SETTLE, (c.SETTLE,), *UP_TO_SETTLE)
    wrong = journal.enter((c.SETTLE,), tamper=lambda outcomes: overpay(None, outcomes))
    journal.sync()
    lose(database, 3, 5)
    assert located(database) == [("chain", 3), ("outcome", wrong)]


def test_meters_and_credits_are_reconciled_from_the_next_statement(database, maker):
    accept(maker, (c.BUY_IN, 1, 500), (BET, 0, 500), (ROLL, 1, 1), *SEVEN_OUT)
    maker.sync(credits=maker.ledger.credits.balances())
    accept(maker, (ROLL, 1, 1))
    maker.sync(credits=[0] * 16, meters={})
    lose(database, 2, 3)
    assert {check for check, _ in located(database)} == {"chain", "meters", "credits"}


@pytest.mark.parametrize("has_copy", [True, False])
def test_a_paytable_that_changed_in_the_gap(database, maker, has_copy):
    config = craps_config()
    config["wagers"] = [config["wagers"][0] | {"paytable": "HR-1"}, *config["wagers"][1:]]
    maker.ledger = maker.ledger.reconfigured(config)
    maker.append(config_command(config), Outcomes(0))
    accept(maker, (ROLL, 1, 1), *SEVEN_OUT)
    up_to_the_seven(maker)
    accept(maker, (ROLL, 3, 4))
    if has_copy:
        copy(maker)
    maker.sync()
    lose(database, 2, 2)
    assert located(database) == [("chain", 2)]
    assert (audit(database)[1].replayed > 1) == has_copy


def test_a_forged_copy_is_not_played_by(database, maker):
    accept(maker, (ROLL, 1, 1), *SEVEN_OUT, (BET, 0, 500))
    number = copy(maker)
    maker.sync()
    forged = database.record(maker.id, number).replace(b'"min": 100', b'"min": 900')
    alter(database.path, f"UPDATE records SET raw = x'{forged.hex()}' WHERE number = {number}")
    lose(database, 1, 1)
    assert located(database) == [("chain", 1), ("chain", number)]


@pytest.mark.parametrize("text", [json.dumps(craps_config(spots=2)).encode(), b"{", b"[" * 2000])
def test_a_copy_must_be_of_the_configuration_in_force(database, maker, text):
    copy(maker)
    wrong = copy(maker, text)
    maker.sync()
    assert located(database) == [("record", wrong)]
