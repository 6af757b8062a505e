"""Random shifts on the simulated firmware audit clean, and their chips add up."""

import random
from collections import Counter

import pytest

from benchmarks.journal_maker import JournalMaker
from firmware import commands
from firmware.journal.creation import config_command
from firmware.link.frames import VIEW
from firmware.outcomes import Outcomes
from host_tools.audit.database import audit_database
from host_tools.journal.events import place_of
from host_tools.store.keys import KeyStore
from tests.host_tools.audit.random_shift import (
    GAMES,
    clearing,
    paying,
    random_lines,
    staffing,
    table_text,
)
from tests.support.credit_play import sync
from tests.support.journals import alter, audit, located, reconfigure, say
from tests.support.people import host_link
from tests.support.shifts import Script
from tests.support.tables import table_file

_SIGNS = {"settlement": 1, "reversal": -1}


class Count:
    """From the events alone."""

    def __init__(self):
        self.felt = Counter()
        self.tray = 0
        self.won = 0  # by the house

    def take(self, event):
        type_ = event["type"]
        if type_ == "chips":
            place, cents = (event["spot"], event["wager"]), event["amount"]
            self.felt[place] += cents * ((event["to"] == "felt") - (event["from"] == "felt"))
            self.tray += cents * ((event["to"] == "tray") - (event["from"] == "tray"))
            assert self.felt[place] >= 0, event
        elif type_ in _SIGNS:
            self.won += _SIGNS[type_] * (event["stake"] - event["returned"])
        elif type_ in ("write-off", "hand-pay"):
            self.won -= event["amount"]

    def check_with_nothing_due(self, view, config):
        in_chips, in_credits = {}, sum(view["credits"])
        for slot, stake, _, _, on_credit in view["wagers"]:
            if on_credit:
                in_credits += stake
            else:
                in_chips[place_of(slot, config)] = stake
        assert +self.felt == in_chips
        assert self.tray == self.won + in_credits


def run_shift(simulate, database, game, seed, stretches):
    table, chance, count = simulate(table_text(game, seed)), random.Random(seed), Count()
    config, script = table.table.config(), Script(table, database)
    KeyStore().add(table.folder.key())
    for stretch in range(stretches):
        lines = [line for _ in range(60) for line in random_lines(config, chance)]
        seen = len(script.events)
        for line in [*staffing(), *lines, *staffing(), *paying(config)]:
            script.refusal(line)
        for event in script.events[seen:]:
            count.take(event)
        script.player.finish()
        count.check_with_nothing_due(host_link(table).request(VIEW)["view"], config)
        script.refusal("sim power-cycle")
        resumed = audit_database(database, KeyStore(), resume=True, mark=True)[1]
        assert (resumed.findings, bool(resumed.resumed_from)) == ([], stretch > 0)
    report = audit(database)[1]
    assert (report.findings, report.replayed) == ([], report.records)
    return {event["type"] for event in script.events}


@pytest.mark.parametrize("game", GAMES)
def test_a_short_shift(simulate, database, game):
    types = run_shift(simulate, database, game, seed=0, stretches=5)
    assert types >= {"settlement", "reversal", "refund", "restake", "sign-in"}


@pytest.mark.full
@pytest.mark.parametrize("seed", range(1, 6))
@pytest.mark.parametrize("game", GAMES)
def test_a_long_shift(simulate, database, game, seed):
    types = run_shift(simulate, database, game, seed, stretches=12)
    assert types >= {"settlement", "reversal", "refund", "restake", "write-off", "limits"}


def play_on_the_ledger(maker, chance, configs, records, forging=0.0):
    """Much faster than the simulator, and it can change the table file, or sign a refused line."""
    last = maker.journal.number + records
    while maker.journal.number < last:
        for line in random_lines(maker.ledger.config, chance):
            if not say(maker, line) and chance.random() < forging:
                say(maker, line, forced=True)
        if configs and chance.random() < 0.02:
            for line in [*staffing(), *clearing(maker.ledger.config)]:
                say(maker, line)
            config = chance.choice(configs)
            reconfigure(maker, config)
        if chance.random() < 0.02:
            sync(maker)
    sync(maker)


@pytest.fixture
def on_the_ledger(database, tmp_path, game, seed):
    configs = [table_file(tmp_path, table_text(game, seed + n)).config() for n in range(5)]
    del configs[2]["limits"][0]["wagers"][configs[2]["wagers"][0]["name"]]
    configs[4]["limits"].insert(0, {"name": "other", "wagers": {}})
    maker, chance = JournalMaker(database, KeyStore(), configs[0], seed), random.Random(seed)
    return maker, chance, configs


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 10))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_resumed_audit_finds_what_the_full_one_does(database, on_the_ledger):
    maker, chance, configs = on_the_ledger
    for night in range(12):
        play_on_the_ledger(maker, chance, configs, chance.randint(1, 400))
        report = audit_database(database, KeyStore(), resume=True, mark=True)[1]
        assert (report.findings, bool(report.resumed_from)) == ([], night > 0)
    play_on_the_ledger(maker, chance, configs, 150, forging=0.3)
    resumed = audit_database(database, KeyStore(), resume=True)[1]
    assert resumed.resumed_from and resumed.findings
    assert resumed.findings == audit(database)[1].findings


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_an_honest_shift_has_no_finding_but_its_gaps(database, on_the_ledger):
    maker, chance, configs = on_the_ledger
    gaps = []
    for _ in range(6):
        first = maker.journal.number + 1
        play_on_the_ledger(maker, chance, configs, chance.randint(1, 100))
        gaps.append((first, maker.journal.number))
        play_on_the_ledger(maker, chance, [], chance.randint(1, 60))
        copy = config_command(maker.ledger.config)
        copy.kind = commands.CONFIG_COPY
        maker.append(copy, Outcomes(0))
        play_on_the_ledger(maker, chance, configs, 200)
    for first, last in gaps:
        alter(database.path, f"DELETE FROM records WHERE number BETWEEN {first} AND {last}")
    assert located(database) == [("chain", first) for first, _ in gaps]
    assert audit(database)[1].replayed > 200
