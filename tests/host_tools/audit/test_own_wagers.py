"""Wagers of the house's own, in journals that are honest and in journals that are not."""

import pytest

from firmware.commands import ROLL
from firmware.journal.creation import config_command
from firmware.outcomes import HELD, Outcomes
from host_tools.link.news import NewsReader
from host_tools.store.archive import Archive
from host_tools.store.keys import key_id
from tests.host_tools.audit.forging import LOW_LIMITS, only_finding
from tests.host_tools.audit.test_signed_wrongs import setting
from tests.support.cli import json_lines, lammer_here
from tests.support.journals import (
    alter,
    audit,
    craps_config,
    findings,
    located,
    new_journal,
    reconfigure,
    say,
)

BY_NAME = {
    "name": "hard", "title": "Hard", "label": "HARD", "opens": "new-shooter", "ends": "seven",
    "markers": "unpaid=5;four=2-2;six=3-3;eight=4-4;twice=8 x2,point", "by": "name",
    "pays": {"2": "5 to 1", "3": "9 to 1", "4": "10 for 1", "5": "50 to 1"},
    "min": 100, "max": 2500, "sensor_stake": 100,
}  # fmt: skip
BY_COUNT = BY_NAME | {"by": "count"}
SIX_AND_EIGHT = "bet 1 hard 5;roll 4 4;roll 3 3"


def own_journal(database, wager=BY_NAME, **changes):
    return new_journal(database, wagers=[wager], limits=[], **changes)


def run(maker, script):
    for line in script.split(";"):
        assert say(maker, line), line


@pytest.mark.parametrize("wager", [BY_NAME, BY_COUNT, BY_NAME | {"max_win": 3000}])
def test_honest_play_passes_with_its_holds_and_meters(database, wager):
    maker = own_journal(database, wager, supervisor=LOW_LIMITS)
    maker.play(3000)
    _, report = audit(database)
    assert (report.findings, report.notes) == ([], [])
    assert report.replayed == report.signed_head >= 3000
    assert maker.ledger.meters.readings()["hard 5to/9to/10for/50to"][2] > 0


@pytest.mark.parametrize(
    ("wager", "tamper", "expected", "found"),
    [
        (BY_NAME, setting("level", 0, 3), "level eight", "level six"),  # the same money
        (BY_NAME, setting("level", 0, 0), "level eight", "level none"),
        (BY_NAME, setting("level", 0, 99), "level eight", "level 99"),
        (BY_NAME, setting("returned", 0, 5500), "returns $50.00", "returns $55.00"),
        (BY_NAME, setting("flags", 0, HELD), "returns $50.00", "held"),
        (BY_COUNT, setting("level", 0, 3), "level 2", "level 3"),
    ],
)
def test_a_wrong_settlement(database, wager, tamper, expected, found):
    maker = own_journal(database, wager)
    run(maker, SIX_AND_EIGHT)
    maker.submit(ROLL, 3, 4, tamper=tamper)
    maker.sync()
    finding = findings(database)[0]
    assert (finding.check, finding.record) == ("outcome", maker.journal.number)
    assert expected in finding.expected
    assert found in finding.found


@pytest.mark.parametrize(
    ("played", "script", "check"),
    [
        ({"opens": "any-roll"}, "roll 2 2;bet 1 hard 5", "rules"),
        ({"opens": "come-out"}, "roll 2 2;roll 2 2;bet 1 hard 5", "rules"),
        ({"ends": "seven-out"}, "bet 1 hard 5;roll 3 4", "outcome"),
        ({"by": "count"}, "bet 1 hard 5;roll 2 6;roll 2 6", "outcome"),
        (
            {"markers": BY_NAME["markers"].replace(" x2,point", "")},
            "bet 1 hard 5;roll 2 6",
            "outcome",
        ),
    ],
)
def test_a_table_that_plays_another_description_than_it_journalled(database, played, script, check):
    maker = own_journal(database, BY_NAME | played)
    maker.append(config_command(craps_config(wagers=[BY_NAME], limits=[])), Outcomes(0))
    run(maker, script)
    maker.sync()
    assert located(database)[0] == (check, maker.journal.number)


def test_a_wrong_meter(database):
    maker = own_journal(database)
    run(maker, SIX_AND_EIGHT + ";roll 3 4")
    meters = {"hard 5to/9to/10for/50to": [1, 500, 5001, 0, 0, 0, 0, 0]}
    finding = only_finding(database, maker, meters=meters)
    assert (finding.check, finding.expected[-15:]) == ("meters", "returned $50.00")


def markers(last):
    return {"markers": "unpaid=5;four=2-2;six=3-3;eight=4-4;" + last}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pays": BY_NAME["pays"] | {"4": "9 for 1"}}, "must rank"),
        ({"pays": {"0": "1 to 1", "1": "1 to 1"} | BY_NAME["pays"]}, "must rank"),
        ({"pays": {"1": "1 to 1", "5": "50 to 1"}}, "every level"),
        ({"pays": BY_NAME["pays"] | {"6": "99 to 1"}}, "every level"),
        ({"pays": {"twice": "50 to 1"}}, "not a pay"),
        ({"pays": ["50 to 1"]}, "pays"),
        ({"by": "luck"}, "count or name"),
        ({"ends": ["seven"]}, "seven or seven-out"),
        ({"opens": "never"}, "any-roll"),
        ({"markers": {"four": ["2-2"]}}, "no rules for the wager"),
        ({"markers": ""}, "not a need"),
        ({"name": "small"}, "built in"),
        ({"name": "asia-bonus"}, "not offered"),
        *(
            (markers(f"twice={need}"), "not a need")
            for need in ("7", "3-4", "6-2", "13", "point 7", "8 x0", "8 x", "8,", "8 x" + "9" * 99)
        ),
        (markers("twice=8,8 x2"), "an event twice"),
        (markers("four=8"), "a name of its own"),
        *((markers(f"{name}=8"), "not a marker's name") for name in ("", "none", "\x1b[2J")),
    ],
)
def test_a_malformed_description_is_a_finding_and_its_money_is_still_exported(
    database, change, cause
):
    maker = own_journal(database)
    maker.append(config_command(craps_config(wagers=[BY_NAME | change], limits=[])), Outcomes(0))
    run(maker, SIX_AND_EIGHT + ";roll 3 4")
    finding = only_finding(database, maker, number=2)
    assert finding.check == "record"
    assert cause in finding.found
    rows = json_lines(lammer_here("export", "--db", database.path, "--format", "jsonl"))
    assert rows[-1]["returned"] == 5000


def test_two_wagers_of_one_name_are_a_finding(database):
    maker = own_journal(database)
    maker.append(config_command(craps_config(wagers=[BY_NAME, BY_COUNT], limits=[])), Outcomes(0))
    assert "a name of its own" in only_finding(database, maker).found


@pytest.mark.parametrize(
    ("change", "picked_up"),
    [
        ({"opens": "come-out"}, 4),  # any 7 will do, though it needs a point
        ({"opens": "new-shooter"}, 6),  # the first 7 might be a come-out's
    ],
)
def test_after_a_gap_play_is_picked_up_once_the_window_is_certain(database, change, picked_up):
    maker = own_journal(database, BY_NAME | change)
    run(maker, "roll 2 2;roll 2 2;roll 3 4;roll 2 2;roll 3 4;" + SIX_AND_EIGHT + ";roll 3 4")
    maker.sync()
    alter(database.path, "DELETE FROM records WHERE number = 2")
    _, report = audit(database)
    assert [finding.check for finding in report.findings] == ["chain"]
    assert any(f"Could not replay records 2 to {picked_up}:" in note for note in report.notes)


def test_every_reader_names_a_level_by_the_configuration_of_its_record(database):
    maker = own_journal(database)
    maker.sync()
    news = NewsReader(Archive(database), key_id(maker.key))
    renamed = BY_NAME | {"markers": BY_NAME["markers"].replace("eight", "square")}
    for wager in (BY_COUNT, renamed, BY_NAME):
        run(maker, SIX_AND_EIGHT + ";roll 3 4;paid 1 hard;bet 1 hard 5;roll 1 4;roll 3 4;clear")
        reconfigure(maker, craps_config(wagers=[wager], limits=[]))
    maker.sync()
    assert findings(database) == []

    def levels(events):
        return [event["level"] for event in events if event["type"] == "settlement"]

    def replayed(hand):
        (data,) = json_lines(lammer_here("replay", "--db", database.path, "--hand", hand, "--json"))
        return data["steps"]

    expected = ["eight", "none", 2, 1, "square", "none"]
    told = news.read(maker.journal.number, in_backlog=False)
    assert levels(event for each in told for event in each.events) == expected
    rows = json_lines(lammer_here("export", "--db", database.path, "--format", "jsonl"))
    assert levels(rows) == expected
    steps = [step for hand in range(1, 7) for step in replayed(hand)]
    assert levels(event for step in steps for event in step["events"]) == expected
    standing = [each["level"] for step in steps for each in step.get("standing", [])]
    assert standing == ["eight", "eight", "none", 1, 2, 1, "square", "square", "none"]
    shown = lammer_here("replay", "--db", database.path, "--hand", 1).stdout
    assert "hard with eight: spot 1" in shown
    assert "wins $45.00 with eight" in shown
