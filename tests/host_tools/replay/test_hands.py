from datetime import UTC

from firmware import commands, outcomes
from host_tools.replay import Selector, find_hands, hands_of
from host_tools.replay.as_json import hand_as_json
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from tests.support.unsigned_journal import (
    HR,
    SEVEN,
    SS,
    TWO_NUMBERS,
    UnsignedJournal,
    slot,
    unix,
)


def hands(journal, spot=None):
    with Database(None, create=True) as database:
        found = hands_of("", timeline(database, journal.store(database)))
        return [hand_as_json(hand, UTC, spot) for hand in found]


def number_found(journal, **selector):
    with Database(None, create=True) as database:
        found = find_hands(
            database, [journal.store(database)], Selector(**selector), lambda _: None
        )
        return found[0].number if found else None


def rolls(hand):
    return [step for step in hand["steps"] if step["type"] == "roll"]


def test_only_a_seven_out_that_stands_ends_a_hand():
    journal = UnsignedJournal()
    journal.roll(SEVEN, "13", SEVEN, "33", SEVEN)
    for _ in range(3):
        journal.void()
    journal.roll("22", "55", SEVEN, "11")
    first, second = hands(journal)
    assert (first["rolls"], first["voids"], first["finished"]) == (5, 3, True)
    assert [roll.get("voided_by") for roll in rolls(first)][1:6] == [None, 11, 10, 9, None]
    assert (second["rolls"], second["finished"]) == (1, False)


def test_each_wager_shows_its_own_progress_and_a_spot_narrows_it():
    journal = UnsignedJournal()
    journal.bet(1, HR)
    journal.roll("13", "22")
    journal.bet(2, HR)
    journal.roll("14", "23")
    standing = rolls(hands(journal)[0])[-1]["standing"]
    assert [(each["spot"], each["level"]) for each in standing] == [(1, 2), (2, 1)]
    (narrow,) = hands(journal, spot=2)
    assert [step["spot"] for step in narrow["steps"] if step["type"] == "bet"] == [2]
    assert rolls(narrow)[-1]["standing"] == standing[1:]


def test_a_late_hand_over_belongs_to_the_hand_that_won_it():
    journal = UnsignedJournal()
    journal.bet(1, HR)
    journal.bet(2, HR)
    journal.roll(*TWO_NUMBERS, SEVEN, "13", SEVEN)
    journal.write(commands.KEY, 1)
    paid = journal.write(commands.PAID, slot(1, HR), 0, 0, 2500)
    won = hands(journal)[0]
    assert [(step["type"], step.get("amount")) for step in won["afterwards"]] == [
        ("key", None),
        ("paid", 2500),
    ]
    assert won["unpaid"] == [{"spot": 2, "wager": HR}]
    assert number_found(journal, record=paid) == 1


def test_a_wrong_payout_is_shown_as_recorded_and_marked():
    journal = UnsignedJournal()
    journal.bet(1, HR)
    journal.write(commands.ROLL, 3, 4, rows=[(outcomes.SETTLEMENT, 0, 0, 500, 3000, 0)])
    (hand,) = hands(journal)
    assert hand["returned"] == 3000
    assert rolls(hand)[0]["disagreement"].endswith("spot 1 hot-roller")


def test_after_a_gap_nothing_is_guessed_until_the_dice_settle_it():
    journal = UnsignedJournal()
    journal.bet(1, SS)
    del journal.raws[journal.roll("13")]
    journal.roll("22", SEVEN, "33", SEVEN)
    journal.bet(1, SS)
    journal.roll("13", "22")
    broken, sound = hands(journal)
    assert (broken["unread_records"], broken["disagreements"]) == (1, 0)
    assert [roll.get("point", "?") for roll in rolls(broken)] == ["?", "?", 6, None]
    assert not any("standing" in roll for roll in rolls(broken))
    assert rolls(sound)[-1]["standing"][0]["level"] == 1


def test_a_time_finds_the_hand_then_in_play():
    journal = UnsignedJournal()
    journal.roll("13", SEVEN, "13", SEVEN, seconds=60)
    moments = "11:59", "12:02", "12:02:30", "12:04", "12:05"
    found = [number_found(journal, time=unix(f"2026-03-01T{each}Z")) for each in moments]
    assert found == [None, 1, 2, 2, None]
