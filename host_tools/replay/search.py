"""Finds hands in the database. Call these inside a snapshot."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from host_tools.replay.hands import hands_of
from host_tools.replay.model import Hand
from host_tools.store.database import Database, Journal
from host_tools.store.timeline import timeline

Advance = Callable[[int], None]


@dataclass(frozen=True)
class Selector:
    """At most one of `record`, `hand` and `time`."""

    table: str | None = None
    record: int | None = None
    hand: int | None = None
    time: int | None = None


def find_hands(
    database: Database, journals: list[Journal], selector: Selector, advance: Advance
) -> list[Hand]:
    """The hand that the selector names in each journal that has one."""
    found = (
        _first_match(_hands(database, each, selector.table, advance), selector) for each in journals
    )
    return [hand for hand in found if hand]


def latest_hands(
    database: Database, journals: list[Journal], table: str | None, count: int, advance: Advance
) -> list[Hand]:
    """The last `count` hands of each journal."""
    latest: list[Hand] = []
    for journal in journals:
        hands = _hands(database, journal, table, advance)
        latest += deque((hand for hand in hands if hand.has_play), count)
    return latest


def _hands(
    database: Database, journal: Journal, table: str | None, advance: Advance
) -> Iterator[Hand]:
    for hand in hands_of(journal.key_id, timeline(database, journal)):
        advance(len(hand.items))
        if table in (None, hand.table):
            yield hand


def _first_match(hands: Iterable[Hand], selector: Selector) -> Hand | None:
    if selector.time is not None:
        return _hand_at(hands, selector.time)
    if selector.record is not None:
        return next((hand for hand in hands if _holds(hand, selector.record)), None)
    return next((hand for hand in hands if hand.number == selector.hand), None)


def _holds(hand: Hand, record: int) -> bool:
    """A hand-over leads to the hand that it paid, which comes before the one that it fell in."""
    hand_overs = (step.entry.number for step in hand.afterwards)
    return hand.first_record <= record <= hand.last_record or record in hand_overs


def _hand_at(hands: Iterable[Hand], time: int) -> Hand | None:
    """A hand lasts from the end of the one before to its own last record."""
    began: list[int] = []
    follows = 0
    for hand in hands:
        times = [step.entry.time for step in hand.steps if step.entry.time is not None]
        began = began if hand.number == follows else []  # else those between bore another name
        if times and min(began + times) <= time <= max(times):
            return hand
        began, follows = times[-1:], hand.number + 1
    return None
