"""Walks stored records, for the console and for recall."""

from firmware import const
from firmware.journal.journal import Journal
from firmware.journal.records import Record

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


def records_between(
    journal: Journal, number: int, position: int, last_number: int
) -> "Iterator[tuple[int, Record]]":
    """Numbered records from one that starts at `position`. Stops early at an unreadable one."""
    while number <= last_number:
        found = journal.read(number, position)
        if not found:
            return
        yield number, found[0]
        number += 1
        position += found[1]
