import csv
import io
import json
from datetime import date
from zoneinfo import ZoneInfo

import pytest
from rich.console import Console, Group

from firmware import commands, faults, outcomes
from host_tools.report import Scope, build_report
from host_tools.report.as_csv import report_as_csv
from host_tools.report.as_html import report_as_html
from host_tools.report.as_terminal import report_as_terminal
from host_tools.report.wording import warnings
from host_tools.store.database import Database
from tests.support.unsigned_journal import (
    HR,
    SEVEN,
    SS,
    TWO_NUMBERS,
    UnsignedJournal,
    craps_config,
    unix,
)


def report_of(*journals, **scope):
    with Database(None, create=True) as database:
        for journal in journals:
            journal.store(database)
        return build_report(database, Scope(**scope))


def lose(journal, spots=(1,), cents=500):
    for spot in spots:
        journal.bet(spot, HR, cents)
    journal.roll(SEVEN)
    return journal


def on_a_terminal(report):
    console = Console(width=80, file=io.StringIO())
    console.print(Group(*report_as_terminal(report)))
    return console.file.getvalue()


def test_a_void_after_midnight_takes_the_win_off_the_day_that_had_it():
    journal = UnsignedJournal(time="2026-03-01T23:59:50Z")
    journal.bet(1, HR)
    journal.roll(*TWO_NUMBERS, SEVEN)
    journal.bet(1, HR, 900)
    journal.void(seconds=20)
    journal.roll(SEVEN)
    report = report_of(journal)
    assert date(2026, 3, 1) not in report.days
    day = report.days[date(2026, 3, 2)]
    assert (day.settled, day.staked, day.returned) == (1, 500, 3000)
    assert (day.voids, day.reversals, day.refunds, day.refunded) == (1, 1, 1, 900)


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2026-03-08T09:59:59Z", "2026-03-07"),  # a day of 23 hours
        ("2026-03-08T10:00:00Z", "2026-03-08"),
        ("2026-11-01T10:59:59Z", "2026-10-31"),  # a day of 25
        ("2026-11-01T11:00:00Z", "2026-11-01"),
    ],
)
def test_gaming_days_follow_the_local_clock(moment, day):
    assert str(Scope(ZoneInfo("America/New_York"), 6).day_of(unix(moment))) == day


def test_journals_of_one_name_add_up_and_each_paytable_has_its_own_line():
    first = lose(UnsignedJournal())
    first.configure(craps_config(hot_roller="HR-1"))
    others = lose(UnsignedJournal()), lose(UnsignedJournal("B"))
    report = report_of(lose(first, cents=10000), *others, table="CR-07")
    assert {name: each.staked for name, each in report.tables.items()} == {"CR-07": 11000}
    assert report.wagers[HR, "HR-1"].expected_hold == pytest.approx(1312.90, abs=0.01)
    assert report.wagers[HR, "HR-2"].expected_hold == pytest.approx(75.00, abs=0.01)


def test_sixteen_equal_bets_spread_like_one_of_sixteen_stakes():
    many = report_of(lose(UnsignedJournal(), range(1, 17))).total.spread
    one = report_of(lose(UnsignedJournal(), cents=16 * 500)).total.spread
    in_turn = UnsignedJournal()
    for _ in range(16):
        lose(in_turn)
    assert (many.rounds, many.deviation) == (1, pytest.approx(one.deviation))
    assert report_of(in_turn).total.spread.deviation == pytest.approx(one.deviation / 4)


def test_wagers_that_overlap_share_a_round_though_they_settle_apart():
    journal = UnsignedJournal()
    journal.bet(1, SS)
    lose(journal).roll("13", SEVEN)
    report = report_of(journal)
    apart = sum(each.spread.deviation for each in report.wagers.values())
    assert (report.total.spread.rounds, report.total.verdict) == (1, "too-few")
    assert report.total.spread.deviation == pytest.approx(apart)


def test_a_table_that_pays_too_often_or_never_leaves_its_band():
    generous, mean = UnsignedJournal(), UnsignedJournal()
    for _ in range(500):
        generous.bet(1, HR)
        generous.roll(*TWO_NUMBERS, SEVEN)
        lose(lose(mean))
    assert report_of(generous).total.verdict == "below"
    assert report_of(mean).total.verdict == "above"


def test_a_reversed_tax_flag_is_gone_and_a_fault_counts_when_it_begins():
    journal = UnsignedJournal()
    win = 2, 6, 1000, 301000
    flagged = [(outcomes.SETTLEMENT, *win, outcomes.TAX)]
    standing = journal.write(commands.ROLL, 3, 4, rows=flagged)
    journal.write(commands.ROLL, 3, 4, rows=flagged)
    journal.write(commands.VOID, rows=[(outcomes.REVERSAL, *win, 0)])
    journal.write(commands.FAULT, faults.KEY_STUCK, 1)
    journal.write(commands.FAULT, faults.KEY_STUCK, 0)
    report = report_of(journal)
    assert [(each.record, each.spot) for each in report.tax_flags] == [(standing, 3)]
    assert (report.total.tax_flags, report.total.faults) == (1, 1)
    assert "$3,000.00" in on_a_terminal(report)


def test_undated_play_is_counted_and_a_date_filter_says_that_it_left_it_out():
    journals = lose(UnsignedJournal(time=None)), lose(UnsignedJournal(), cents=700)
    assert report_of(*journals).days[None].staked == 500
    day = date(2026, 3, 1)
    filtered = report_of(*journals, first_day=day, last_day=day)
    assert filtered.total.staked == 700
    assert warnings(filtered) == ["Settled wagers with no date, left out by --from or --to: 1."]


def test_a_lost_settlement_is_stated_and_its_reversal_takes_nothing_off():
    journal = lose(UnsignedJournal())
    del journal.raws[journal.number]
    journal.void()
    report = report_of(journal)
    assert (report.total.staked, report.unmatched_reversals) == (0, 1)
    for view in (on_a_terminal(report), report_as_html(report)):
        assert "CR-07, record 5: missing." in view


def test_money_counts_even_where_the_host_has_no_odds():
    journal = UnsignedJournal()
    journal.write(commands.CONFIG, text=json.dumps(craps_config() | {"game": "new"}).encode())
    report = report_of(lose(journal))
    assert (report.total.staked, report.total.verdict) == (500, "no-odds")
    assert "no odds" in report_as_html(report)


def test_names_stay_text_and_numbers_stay_numbers():
    name = "=[red]<script>"
    journal = UnsignedJournal(name)
    journal.bet(1, HR, 250)
    journal.roll(*TWO_NUMBERS, SEVEN)
    report = report_of(journal)
    text = report_as_csv(report).removeprefix("\ufeff")
    (row,) = csv.DictReader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
    assert (row["table"], row["hold_dollars"]) == (f"'{name}", -12.5)
    page = report_as_html(report)
    assert "&lt;script&gt;" in page
    assert not any(each in page for each in ("<script", "src=", "href=", "url(", "@import"))
    assert name in on_a_terminal(report)
