import csv
import io
from datetime import UTC, date

import pytest

from firmware.commands import BUY_IN, CASH_OUT, CLOCK, HOST, KEY, ROLL
from host_tools.replay import hands_of
from host_tools.replay.as_json import hand_as_json
from host_tools.replay.wording import effects_in_words, step_in_words
from host_tools.report import Scope, build_report
from host_tools.report.as_csv import report_as_csv
from host_tools.report.as_html import report_as_html
from host_tools.report.as_json import report_as_json
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from tests.support.credit_play import sync, up_to_the_seven, void
from tests.support.journals import new_journal

FIRST, SECOND = date(1970, 1, 2), date(1970, 1, 3)
NOTHING = dict.fromkeys(
    ("buy_ins", "bought_in", "cash_outs", "cashed_out", "debts_collected", "outstanding", "debts"),
    0,
)


@pytest.fixture
def database():
    """On the first day spot 1 cashes out a win that is then voided. It repays on the second."""
    with Database(None, create=True) as database:
        maker = new_journal(database, table="CR-07")
        maker.submit(CLOCK, 1, 0, source=HOST)
        maker.submit(BUY_IN, 2, 700)
        up_to_the_seven(maker)
        maker.submit(ROLL, 3, 4)
        maker.submit(CASH_OUT, 1)
        void(maker)
        maker.submit(CLOCK, 2, 0, source=HOST)
        maker.submit(KEY, 1)
        maker.submit(CASH_OUT, 1)
        maker.submit(ROLL, 3, 4)
        sync(maker)
        yield database


def test_a_report_ends_with_the_balances_of_its_last_day(database):
    report = build_report(database, Scope(last_day=FIRST))
    figures = {"buy_ins": 2, "bought_in": 2700, "cash_outs": 1, "cashed_out": 4500}
    figures |= {"outstanding": 700, "debts": 3000}
    assert report_as_json(report)["credits"] == [{"table": "CR-07"} | NOTHING | figures]
    assert report_as_json(report)["debt_list"] == [{"table": "CR-07", "spot": 1, "debt": 3000}]
    assert "<h2>Debts</h2>" in report_as_html(report)


def test_balances_carry_over_from_before_its_first_day(database):
    report = report_as_json(build_report(database, Scope(first_day=SECOND)))
    figures = {"debts_collected": 3000, "outstanding": 3700}
    assert report["credits"] == [{"table": "CR-07"} | NOTHING | figures]
    assert report["debt_list"] == []


def credits_in_csv(report):
    """Each row's day and wager, with those of its figures on credits that are not 0."""
    text = io.StringIO(report_as_csv(report).removeprefix("\ufeff"))
    rows = list(csv.DictReader(text, quoting=csv.QUOTE_NONNUMERIC))
    start = list(rows[0]).index("buy_ins")
    names = list(rows[0])[start : start + len(NOTHING)]
    return [(row["day"], row["wager"], {n: row[n] for n in names if row[n]}) for row in rows]


def test_the_csv_has_each_days_cash_and_then_the_balances(database):
    first_day = {"buy_ins": 2, "bought_in_dollars": 27, "cash_outs": 1, "cashed_out_dollars": 45}
    assert credits_in_csv(build_report(database, Scope())) == [
        (str(FIRST), "", first_day),
        (str(FIRST), "hot-roller", {}),
        (str(SECOND), "", {"debts_collected_dollars": 30}),
        (str(SECOND), "hot-roller", {}),
        ("end", "", {"outstanding_dollars": 37}),
    ]
    balances = {"outstanding_dollars": 7, "debts_dollars": 30}
    assert credits_in_csv(build_report(database, Scope(last_day=FIRST)))[-1] == (
        "end",
        "",
        balances,
    )


def test_a_replay_tells_of_credits_and_awaits_no_hand_over(database):
    (hand,) = hands_of("", timeline(database, *database.journals()))
    steps = hand_as_json(hand, UTC)["steps"]
    cashier = [step for step in steps if step["type"] in ("buy-in", "cash-out")]
    assert [step["events"][0]["amount"] for step in cashier] == [700, 2000, 4500, -3000]
    assert [step_in_words(step, "craps") for step in cashier[1:]] == [
        "buy-in: spot 1 $20.00",
        "cash-out: spot 1 $45.00",
        "cash-out: spot 1 repays a debt of $30.00",
    ]
    assert steps[-1]["events"][0]["credit"] is True
    assert effects_in_words(steps[-1]) == [
        "spot 1 hot-roller $5.00 on credits wins $25.00 at level 2"
    ]
    assert not hand.unpaid
