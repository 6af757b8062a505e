import io
from datetime import UTC

import pytest
from rich.console import Console, Group

from firmware.commands import BET, DRAW, HAND, KEY, MISDEAL, PAID, SETTLE, SHAKE, VOID
from firmware.outcomes import Outcomes
from host_tools.replay import hands_of
from host_tools.replay.as_json import hand_as_json
from host_tools.replay.as_terminal import hand_as_terminal
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from tests.support.asia_rounds import UP_TO_SETTLE, AsiaJournal, command_of, declare, hand
from tests.support.journals import alter

WON = (BET, 0, 1000), (DRAW, 1), declare(1, 1), (SETTLE,)


@pytest.fixture
def database(tmp_path):
    with Database(tmp_path / "audit.db", create=True) as opened:
        yield opened


@pytest.fixture
def journal(database):
    return AsiaJournal(database)


def rounds(database, spot=None):
    (stored,) = database.journals()
    hands = hands_of(stored.key_id, timeline(database, stored))
    return [hand_as_json(each, UTC, spot) for each in hands if each.has_play]


def shown(round_):
    console = Console(file=io.StringIO(), width=120)
    console.print(Group(*hand_as_terminal(round_)))
    return console.file.getvalue()


def test_a_round_shows_its_start_its_seats_and_its_hand_overs(database, journal):
    journal.enter(
        *UP_TO_SETTLE, hand(2, "3c 7d 6h 4d / 5s 5h / 2d"), (SETTLE,), (PAID, 0), (PAID, 1)
    )
    journal.sync()
    (round_,) = rounds(database)
    for words in (
        "round 1",
        "the deal begins at seat 5",
        "seat 3 surrenders",
        "seat 1: 8s 8h 8d 8c / As Ah / Jk",
        "four-of-a-kind / pair / high-card",
        "seat 2: DECLARED a loss",
        "high-card / pair / high-card, FOUL",
        "wins $50,000.00 with four-eights-and-trips",
        "handed over: spot 1 asia-poker $25.00",
        "cleared: spot 2 asia-poker",
    ):
        assert words in shown(round_)
    assert [step["spot"] for step in round_["afterwards"]] == [1, 2]
    (second_seat,) = rounds(database, spot=2)
    assert [step["seat"] for step in second_seat["steps"] if step["type"] == "hand"] == [0, 2]


def test_a_voided_settle_ends_no_round_and_a_misdeal_does(database, journal):
    settle = journal.enter(*UP_TO_SETTLE, (SETTLE,))
    misdealt = (BET, 0, 1000), (SHAKE, 1, 1, 1), (MISDEAL,)
    void = journal.enter(*misdealt, (KEY, 1), (VOID,))
    journal.enter(declare(2, 1), (SETTLE,), *misdealt, (PAID, 0))
    journal.sync()
    first, second = rounds(database)
    assert (first["staked"], first["returned"], first["declared"]) == (7500, 5_009_500, 2)
    assert f"settle, VOIDED by record {void}" in shown(first)
    assert f"void of record {settle}" in shown(first)
    assert (second["finished"], second["staked"], len(second["afterwards"])) == (True, 0, 1)
    assert first["disagreements"] == second["disagreements"] == 0


def test_wrong_money_and_impossible_cards_are_marked(database, journal):
    journal.enter(*WON[:-1])
    journal.enter((SETTLE,), tamper=lambda outcomes: outcomes.returned.__setitem__(0, 1))
    journal.append(command_of((HAND, 1, *[99] * 7)), Outcomes(0))
    journal.sync()
    first, second = map(shown, rounds(database))
    assert "settle this otherwise: spot 1 asia-poker" in first
    assert "which no deck holds" in second


def test_after_a_gap_the_rules_resume_at_the_next_round(database, journal, tmp_path):
    journal.enter(*WON, *WON[:-1])
    journal.enter((SETTLE,), tamper=lambda outcomes: outcomes.returned.__setitem__(0, 1))
    journal.sync()
    alter(tmp_path / "audit.db", "DELETE FROM records WHERE number = 2")
    seen = [(each["unread_records"], each["disagreements"]) for each in rounds(database)]
    assert seen == [(1, 0), (0, 1)]
