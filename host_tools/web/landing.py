"""Finds the record that an order made, however much play has followed it."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from firmware import commands
from firmware.journal.records import Record
from firmware.language.orders import LIFE_SECONDS, has_lapsed
from host_tools.store.database import Database


class Wanted(NamedTuple):
    stamp: tuple[int, int]
    after: int  # the last record before the order was made
    matches: Callable[[Record], bool]


class Landing(NamedTuple):
    number: int
    record: Record


def find_landing(path: Path, key_id: str, wanted: Wanted, view: dict[str, Any]) -> Landing | None:
    """Looks as far as the view's record. A like record from after the order's life is another's."""
    with Database(path, read_only=True) as database:
        journal = journal_of(database, key_id)
        since = _records(database, journal, wanted.after, view["number"])
        this_start = takewhile(lambda each: each.record.kind != commands.BOOT, since)
        found = next((each for each in this_start if wanted.matches(each.record)), None)
        if not found or not has_lapsed(wanted.stamp, view["stamp"]):
            return found
        # A record holds only the seconds since the one before.
        start, second = wanted.stamp
        before = _records(database, journal, start, found.number)
        seconds = sum(each.record.seconds for each in before)
        return None if seconds > second + LIFE_SECONDS else found


def find_since(
    path: Path, key_id: str, after: int, last: int, matches: Callable[[Record], bool]
) -> Landing | None:
    """The first such record, whoever made it and in whichever start."""
    with Database(path, read_only=True) as database:
        since = _records(database, journal_of(database, key_id), after, last)
        return next((each for each in since if matches(each.record)), None)


def journal_of(database: Database, key_id: str) -> int:
    return next(each.id for each in database.journals() if each.key_id == key_id)


def _records(database: Database, journal: int, after: int, last: int) -> Iterator[Landing]:
    for number, raw in database.records(journal, after + 1):
        if number > last:
            return
        yield Landing(number, Record(raw))
