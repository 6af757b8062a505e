"""A table that has its key, and is wrong all the same."""

import json

import pytest

from firmware.commands import (
    BET,
    CLEAR,
    CLOSE,
    CONFIG,
    CONSOLE,
    DOOR,
    KEY,
    KINDS,
    ROLL,
    TABLE,
    VOID,
    Command,
)  # fmt: skip
from firmware.journal.creation import config_command
from firmware.outcomes import HELD, SETTLEMENT, TAX, Outcomes
from tests.host_tools.audit.forging import LOW_LIMITS, force, only_finding, up_to_the_seven
from tests.support.journals import audit, craps_config, findings, located, new_journal


def setting(column, row, value):
    return lambda _, outcomes: getattr(outcomes, column).__setitem__(row, value)


def swap_rows(_, outcomes):
    for column in ("slot", "level", "stake", "returned"):
        values = getattr(outcomes, column)
        values[:2] = values[1::-1]


@pytest.mark.parametrize("seed", range(3))
def test_honest_random_play_passes(database, seed):
    new_journal(database, seed, supervisor=LOW_LIMITS).play(5000)
    _, report = audit(database)
    assert (report.findings, report.notes) == ([], [])
    assert report.replayed == report.signed_head >= 5000


@pytest.mark.parametrize(
    ("tamper", "expected", "found"),
    [
        (setting("returned", 1, 3001), "returns $30.00", "returns $30.01"),
        (setting("returned", 0, 500), "returns $0.00", "returns $5.00"),
        (setting("level", 1, 3), "level 2", "level 3"),
        (setting("stake", 1, 400), "stake $5.00", "stake $4.00"),
        (setting("flags", 1, HELD | TAX), "returns $30.00", "held, tax flag"),
        (setting("slot", 1, 99), "a place at this table", "slot 99"),
        (lambda _, outcomes: setattr(outcomes, "count", 1), "hot-roller", "no such outcome"),
        (lambda _, outcomes: outcomes.add(SETTLEMENT, 5, 2, 100, 600, 0), "no further", "spot 6"),
        (swap_rows, "losses before wins", "hot-roller"),
    ],
)
def test_a_wrong_outcome(database, maker, tamper, expected, found):
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4, tamper=tamper)
    maker.sync()
    finding = findings(database)[0]
    assert (finding.check, finding.record) == ("outcome", maker.journal.number)
    assert expected in finding.expected
    assert found in finding.found


@pytest.mark.parametrize(
    ("win_over", "tax_win", "tax_odds", "flags"),
    [
        (2500, 2501, 5, 0),
        (2500, 2500, 6, 0),
        (2499, 2501, 5, HELD),
        (9999, 2500, 5, HELD | TAX),
    ],
)
@pytest.mark.parametrize("written", [0, HELD, TAX, HELD | TAX])
def test_flags_at_their_thresholds(database, win_over, tax_win, tax_odds, flags, written):
    limits = {"win_over": win_over, "tax_win": tax_win, "tax_odds": tax_odds}
    maker = new_journal(database, supervisor=limits)
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4, tamper=setting("flags", 1, written))
    maker.sync()
    assert located(database) == ([] if written == flags else [("outcome", maker.journal.number)])


@pytest.mark.parametrize(
    ("before", "command", "expected"),
    [
        ([(CLOSE,)], (BET, 0, 500), "betting is closed"),
        ([], (BET, 0, 10_001), "outside the limits"),
        ([], (BET, 64, 500), "no slot 64"),
        ([], (ROLL, 0, 7), "not a throw"),
        ([], (CLEAR,), "no losing wager"),
        ([(KEY, 1)], (VOID,), "no roll to take back"),
        ([(ROLL, 1, 1), (KEY, 1), (KEY, 0)], (VOID,), "supervisor's key"),
        ([(DOOR, 1)], (ROLL, 1, 1), "door open"),
        ([], (BET, 0, 1 << 64), "can read"),
    ],
)
def test_a_command_that_should_have_been_refused(database, maker, before, command, expected):
    assert all(maker.submit(*step) for step in before)
    force(maker, *command)
    assert expected in only_finding(database, maker).expected


def test_the_console_needs_the_key(database, maker):
    for key in (1, 0):
        maker.submit(KEY, key)
        force(maker, ROLL, 1, 1, source=CONSOLE)
    assert "from the console with the key off" in only_finding(database, maker).found


def test_a_record_of_an_unknown_kind(database, maker, monkeypatch):
    with monkeypatch.context() as later_firmware:
        later_firmware.setitem(KINDS, 55, ("later", ()))
        force(maker, 55)
    assert only_finding(database, maker).found == "kind 55 is unknown"


@pytest.mark.parametrize(
    ("last", "obstacle"), [((3, 3), "wager is live"), ((3, 4), "payout is due")]
)
def test_a_configuration_too_early(database, maker, last, obstacle):
    up_to_the_seven(maker)
    maker.submit(ROLL, *last)
    maker.append(config_command(craps_config()), Outcomes(0))
    assert obstacle in only_finding(database, maker).expected


@pytest.mark.parametrize(
    "text",
    [
        b"{",
        b"\xff",
        b"[" * 2000,
        {"spots": "16"},
        {"game": "roulette"},
        {"supervisor": {}},
        {"wagers": [{"name": "hot-roller", "min": 1, "max": 2, "paytable": "SS-01"}]},
        {"wagers": [{"name": "hot-roller", "min": 1, "max": 2, "pays": None}]},
        {"wagers": [{"name": "hot-roller", "min": 1, "max": 2, "paytable": "HR-1", "opens": []}]},
    ],
    ids=lambda text: str(text)[:20],
)
def test_a_configuration_that_makes_no_sense(database, maker, text):
    command = Command().set(CONFIG, TABLE)
    command.text = text if isinstance(text, bytes) else json.dumps(craps_config(**text)).encode()
    maker.append(command, Outcomes(0))
    assert only_finding(database, maker).check == "record"


@pytest.mark.parametrize("index", range(8))
def test_a_meter_that_is_off_by_one(database, maker, index):
    maker.play(300)
    meters = maker.ledger.meters.readings()
    meters["hot-roller HR-2"][index] += 1
    maker.sync(meters=meters)
    assert located(database) == [("meters", maker.journal.number)]


@pytest.mark.parametrize(
    ("facts", "check"),
    [
        ({"meters": None}, "meters"),
        ({"meters": {"hot-roller HR-2": [0] * 9, "other": [1] * 8}}, "meters"),
        ({"locked": "LOCKED F07 JOURNAL DAMAGED", "meters": None}, "locked"),
        ({"tag": "00" * 10}, "rollback"),
        ({"number": 2}, "tail"),
        ({"number": -1}, "statement"),
        ({"size": "large"}, "statement"),
    ],
)
def test_a_wrong_statement(database, maker, facts, check):
    maker.sync(**facts)
    assert {finding.check for finding in findings(database)} == {check}
