"""What the report and the replay make of the shaker's records."""

from datetime import UTC, date

import pytest

from firmware.commands import BOOT, DICE_SET, DISAGREEMENT, NO_ROLL, READING, SHAKE
from firmware.devices.shaker.messages import NO_ANSWER
from host_tools.replay import hands_of
from host_tools.replay.as_json import hand_as_json
from host_tools.replay.wording import step_in_words
from host_tools.report import Scope, build_report
from host_tools.report.as_html import report_as_html
from host_tools.report.as_json import report_as_json
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from tests.support.unsigned_journal import UnsignedJournal


@pytest.fixture
def database():
    with Database(None, create=True) as opened:
        yield opened


def troubled():
    journal = UnsignedJournal()
    journal.roll("12")
    journal.write(DICE_SET, text=b"<b>\x1b")
    journal.write(NO_ROLL, 0)
    journal.write(NO_ROLL, 1)
    journal.write(READING, 6, 0, 0, 0)
    journal.roll("66")
    journal.void()
    journal.write(READING, 0, 2, 5, 0)
    journal.write(DISAGREEMENT, 2, 5, 0)
    journal.roll("53", "11")
    return journal


def sizes(dice):
    return [(each["dice_set"], each["dice"], each["rolls"]) for each in dice["samples"]]


def test_only_rolls_that_stand_count_by_table_and_set(database):
    troubled().store(database)
    report = build_report(database, Scope())
    dice = report_as_json(report)["dice"]
    assert sizes(dice) == [(None, 2, 3), ("(unnamed)", 2, 1), ("<b>?", 2, 2)]
    assert [each["observed"] for each in dice["samples"][0]["faces"]] == [3, 1, 1, 0, 1, 0]
    assert dice["handling"] == [
        {
            "table": "CR-07",
            "sources": {"keypad": 3},
            "no_rolls": {"called": 1, "dome opened": 1},
            "refusals": {"glare on a die": 1},
            "disagreements": 1,
            "voided": 1,
            "impossible": 0,
        }
    ]
    assert "<b>" not in report_as_html(report)


def test_a_void_on_a_later_day_still_removes_the_roll_and_shakes_count(database):
    journal = UnsignedJournal()
    journal.write(SHAKE, 1, 2, 3)
    journal.roll("12", "22")
    journal.void(seconds=86_400)
    journal.roll("33")
    journal.store(database)
    report = build_report(database, Scope(last_day=date(2026, 3, 1)))
    assert sizes(report_as_json(report)["dice"]) == [(None, 2, 1), (None, 3, 1)]


def test_each_refusal_goes_with_the_end_of_its_own_throw(database):
    journal = troubled()  # one is keyed and voided, and one read is overruled with 5-3
    journal.write(READING, 4, 0, 0, 0)
    journal.write(NO_ROLL, 0)
    journal.roll("66")
    journal.write(READING, NO_ANSWER, 0, 0, 0)
    journal.roll("44")
    journal.write(READING, 4, 0, 0, 0)
    journal.write(BOOT)
    journal.roll("12", "66")
    journal.write(READING, 4, 0, 0, 0)
    del journal.raws[journal.roll("55")]
    journal.roll("66")
    journal.store(database)
    dice = report_as_json(build_report(database, Scope()))["dice"]
    assert dice["refused_throws"] == [
        {"table": "CR-07", "refused": 5, "keyed": 2, "thrown_again": 1, "voided": 1}
    ]
    faces = dice["samples"][0]["keyed_after_refusal"]
    assert [each["observed"] for each in faces] == [1, 1, 0, 0, 0, 0]
    assert [each["read"] for each in faces] == [0, 0, 1, 0, 1, 0]


def test_a_replay_tells_each_throws_story(database):
    stored = troubled().store(database)
    (hand,) = hands_of("j", timeline(database, stored))
    words = [step_in_words(step, "craps") for step in hand_as_json(hand, UTC)["steps"]]
    assert words[4:8] + words[10:12] == [
        "dice set <b>? is now in use",
        "no roll",
        "no roll: dome opened",
        "the dice head gave no read: glare on a die",
        "the dice head read 2-5, for the dealer to confirm",
        "disagreement: the dealer overrules the read of 2-5",
    ]
