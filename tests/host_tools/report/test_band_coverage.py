"""Simulated fair play must land in its band 95 times in 100."""

import random
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

import pytest

from host_tools.odds import par_sheets
from host_tools.report import Figures, Scope, build_report
from host_tools.report.pricing import prices_of
from host_tools.rules import Refusal
from host_tools.store.database import Database
from tests.support.unsigned_journal import HR, SS, UnsignedJournal, craps_config


def staggered(journal, generator):
    """Both wagers, with uneven stakes that join at any come-out."""
    if journal.rules.point is None:
        for wager in (HR, SS):
            with suppress(Refusal):
                journal.bet(generator.randint(1, 4), wager, generator.choice((500, 1000)))


def daily_verdicts(days, rolls, seed=1):
    generator = random.Random(seed)
    verdicts = Counter()
    for day in range(days):
        journal = UnsignedJournal(time=f"{date(2026, 1, 1) + timedelta(day)}T12:00Z")
        for _ in range(rolls):
            staggered(journal, generator)
            journal.roll((generator.randint(1, 6), generator.randint(1, 6)))
        with Database(None, create=True) as database:
            journal.store(database)
            verdicts[build_report(database, Scope()).total.verdict] += 1
    return verdicts


@pytest.mark.parametrize("wager", [HR, SS])
@pytest.mark.parametrize("multiple", [1, 5])
def test_a_full_table_in_step_from_the_smallest_sample_that_gets_a_band(wager, multiple):
    """Sixteen equal bets are perfectly correlated, which leaves the band the least slack."""
    sheet = par_sheets(craps_config())[wager]
    (odds,) = (price.odds for price in prices_of(craps_config()) if price.wager == wager)
    figures = Figures()

    def play_round():
        for _ in range(16):
            figures.expect(figures.staked, wager, 0, 1, odds)
        figures.staked += 16

    while figures.band is None:
        play_round()
    rounds = figures.spread.rounds * multiple
    while figures.spread.rounds < rounds:
        play_round()

    returns = [16 * level.stakes_returned for level in sheet.levels]
    chances = [float(level.chance) for level in sheet.levels]
    draw = random.Random(1).choices
    low, high = figures.band
    holds = [figures.staked - sum(draw(returns, chances, k=rounds)) for _ in range(2000)]
    coverage = sum(low <= hold <= high for hold in holds) / len(holds)
    print(wager, rounds, coverage)
    assert 0.95 <= coverage <= 0.99


@pytest.mark.full
def test_staggered_wagers_through_the_whole_report():
    verdicts = daily_verdicts(days=100, rolls=4000)
    print(dict(verdicts))
    assert verdicts["within"] >= 95
