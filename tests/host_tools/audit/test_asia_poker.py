"""Asia Poker's journals, honest ones and validly signed wrong ones."""

from contextlib import nullcontext

import pytest

from firmware.commands import (
    BET,
    CLEAR,
    DECLARE,
    HAND,
    KEY,
    MISDEAL,
    PAID,
    ROLL,
    SETTLE,
    SHAKE,
    SURRENDER,
    VOID,
)
from firmware.outcomes import DECLARED, HELD, TAKE, TAX, Outcomes
from host_tools.audit.output import as_json, as_lines
from tests.host_tools.audit.forging import force, version_1
from tests.support.asia_rounds import (
    BONUS,
    DEALERS,
    EIGHTS,
    UP_TO_SETTLE,
    AsiaJournal,
    asia_config,
    command_of,
    declare,
    hand,
)
from tests.support.journals import audit, findings, located


@pytest.fixture
def journal(database):
    journal = AsiaJournal(database)
    journal.enter(*UP_TO_SETTLE)
    return journal


def results(database, journal):
    journal.sync()
    verdict = as_json(audit(database))
    assert verdict["findings"] == []
    return {key: tuple(each.values()) for key, each in verdict["journals"][0]["results"].items()}


def setting(column, row, value):
    return lambda outcomes: getattr(outcomes, column).__setitem__(row, value)


def losses_first(outcomes):
    for column in ("slot", "level", "stake", "returned", "flags"):
        values = getattr(outcomes, column)
        values[:3] = values[2], values[0], values[1]


def test_declared_results_are_told_from_those_proved_by_cards(database, journal):
    journal.enter((SETTLE,), (KEY, 1), *((PAID, slot) for slot in (0, BONUS, 1, BONUS + 1, 2)))
    assert results(database, journal) == {
        "cards": (2, 5000, 5000 + 5_002_500),
        "declared": (2, 1500, 2500),
        "surrendered": (1, 1000, 0),
    }
    text = "\n".join(line.plain for line in as_lines(audit(database)))
    assert "2 results declared: $15.00 staked, $25.00 returned" in text
    assert "Its cards are not proved" in text
    assert text.endswith("with 2 declared results.")


def test_a_void_takes_back_the_settle_and_only_the_latest_rounds_surrender(database, journal):
    surrender = (BET, 1, 1000), (SHAKE, 1, 1, 1), (SURRENDER, 2)
    journal.enter((SETTLE,), (CLEAR,), *surrender, (MISDEAL,), *surrender, (KEY, 1), (VOID,))
    nothing = 0, 0, 0
    assert results(database, journal) == {
        "cards": nothing,
        "declared": nothing,
        "surrendered": (2, 2000, 0),
    }


@pytest.mark.parametrize(
    ("tamper", "expected", "found"),
    [
        (setting("returned", 1, 2500 * 5001), "returns $50,025.00", "returns $125,025.00"),
        (setting("level", 0, 2), "level 3", "level 2"),
        (setting("level", 3, 4), "level flush", "level full-house"),
        (setting("returned", 2, 2000), "returns $0.00, declared", "returns $20.00"),
        (setting("flags", 3, 0), "$25.00, declared", "$25.00"),
        (setting("flags", 0, DECLARED), "$50.00", "$50.00, declared"),
        (setting("flags", 1, TAX), "held, tax flag", "00, tax flag"),
        (setting("flags", 3, DECLARED | HELD), "declared", "declared, held"),
        (losses_first, "the filed order", "spot 2 asia-poker"),
    ],
)
def test_a_wrong_result(database, journal, tamper, expected, found):
    number = journal.enter((SETTLE,), tamper=tamper)
    journal.sync()
    finding = findings(database)[0]
    assert (finding.check, finding.record) == ("outcome", number)
    assert expected in finding.expected
    assert found in finding.found


@pytest.mark.parametrize(
    ("before", "step", "expected"),
    [
        ([], declare(1, 1, "four-eights-and-trips"), "supervisor's key"),
        ([(KEY, 1)], declare(2, 1, "royal-flush"), "seven cards"),
        ([], (DECLARE, 2, 7, 0), "a refusal"),
        ([], hand(2, EIGHTS), "already been seen"),
        ([], (HAND, 2, *[99] * 7), "seven cards of the deck"),
        ([], (SURRENDER, 2), "bonus wager"),
        ([], (ROLL, 3, 4), "no such command"),
        ([(SETTLE,)], (PAID, 1, 0, 0, 1000), "$0.00 paid"),
        ([(SETTLE,), (PAID, 1)], (PAID, 1, 0, 0, 0), "nothing due"),
        ([(PAID, 2)], (CLEAR,), "no losing wager"),
    ],
)
def test_a_command_that_should_have_been_refused(database, journal, before, step, expected):
    journal.enter(*before)
    journal.append(command_of(step), Outcomes(0))
    journal.sync()
    (finding,) = findings(database)
    assert finding.record == journal.journal.number
    assert expected in finding.expected


def test_a_stake_already_taken_is_not_taken_again_after_a_void(database, journal):
    journal.enter((SETTLE,), (PAID, 1), (KEY, 1), (VOID,), (SETTLE,))
    force(journal, PAID, 1, 0, 0, 0, moves=[(TAKE, 1, 1000)])
    journal.sync()
    (finding,) = findings(database)
    assert finding.expected == "no more from the felt than the $0.00 there"


@pytest.mark.parametrize(
    ("declare_up_to", "is_old", "is_held"),
    [("three-of-a-kind", False, True), ("flush", False, False), ("three-of-a-kind", True, False)],
)
@pytest.mark.parametrize("written", [0, HELD])
def test_a_small_win_is_held_for_its_class(database, declare_up_to, is_old, is_held, written):
    config = asia_config()
    config["wagers"][1]["declare_up_to"] = declare_up_to
    with version_1() if is_old else nullcontext():
        journal = AsiaJournal(database, config)
        journal.enter((BET, 0, 1000), (BET, BONUS, 100), (SHAKE, 1, 1, 1), hand(0, DEALERS))
        journal.enter(hand(1, "Ks 9s 5s 2s / 7h 4d / 3s"))
        number = journal.enter((SETTLE,), tamper=setting("flags", 1, written))
    journal.sync()
    assert located(database) == ([] if bool(written) == is_held else [("outcome", number)])


def test_a_high_class_passes_with_its_cards_and_the_key(database, journal):
    journal.enter((KEY, 1), declare(1, 1, "four-eights-and-trips"), (KEY, 0), (SETTLE,))
    assert results(database, journal)["cards"][0] == 2


@pytest.mark.parametrize("name", ["asia-poker even", "asia-bonus AP-NJ"])
def test_a_meter_that_is_off_by_one(database, journal, name):
    number = journal.enter((SETTLE,))
    meters = journal.ledger.meters.readings()
    meters[name][2] += 1
    journal.sync(meters=meters)
    assert located(database) == [("meters", number)]
