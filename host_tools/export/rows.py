"""The export's rows and their cursors.

A cursor names a row, and holds a digest of the set of records up to that row's. So a database in
which other records come before it refuses the cursor, where going on would skip or repeat rows.
"""

import re
from collections.abc import Callable, Generator, Iterator
from datetime import tzinfo
from hashlib import blake2b

from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.export.order import Arrived, in_order
from host_tools.journal.events import Event, events_of
from host_tools.journal.local_time import iso_time
from host_tools.store.database import Database
from host_tools.store.timeline import Gap

_TYPES = (
    *("settlement", "reversal", "refund", "restake", "chips"),
    *("buy-in", "cash-out", "hand-pay", "write-off"),
)
_CURSOR = re.compile(r"c([0-9a-f]{1,64})-([0-9]{1,10})-([0-9]{1,4})-[0-9a-f]{16}")
_WAY_ON = (
    "Go on from an earlier cursor, or from the start, and drop the rows whose journal, record and "
    "row you have."
)


class BadCursor(UserError):
    """No export gives one like it."""


class StaleCursor(UserError):
    """It is well formed, but not of this database as it now is."""


def rows_after(
    database: Database, cursor: str | None, zone: tzinfo, on_gap: Callable[[Gap], None]
) -> Generator[Event, None, None]:
    """Read it inside a snapshot. A refusal comes before the first row."""
    sought = _record_of(cursor) if cursor else None
    digest = 0
    for each in in_order(database, on_gap):
        name = f"c{each.journal}-{each.number}"
        digest ^= int.from_bytes(blake2b(name.encode() + each.raw, digest_size=8).digest())
        if sought not in (None, (each.journal, each.number)):
            continue
        rows = [row | {"cursor": f"{name}-{row['row']}-{digest:016x}"} for row in _rows(each, zone)]
        if sought:
            cursors = [row["cursor"] for row in rows]
            if cursor not in cursors:
                raise StaleCursor(
                    "Other records come before that cursor than when it was given: this is another "
                    f"database, or it was restored or edited, or the cursor is mistyped. {_WAY_ON}"
                )
            rows, sought = rows[cursors.index(cursor) + 1 :], None
        yield from rows
    if sought:
        raise StaleCursor(
            f"The database cannot read that cursor's row, in record {sought[1]} of journal "
            f"{sought[0]}: it is another database, or an older backup. Sync it first. {_WAY_ON}"
        )


def _record_of(cursor: str) -> tuple[str, int]:
    if not (match := _CURSOR.fullmatch(cursor)):
        raise BadCursor(f"{cursor[:60]!r} is not a cursor. Give the `cursor` of an exported row.")
    return match[1], int(match[2])


def _rows(each: Arrived, zone: tzinfo) -> Iterator[Event]:
    source = {
        "table": each.config["table"],
        "journal": each.journal,
        "record": each.number,
        "time": iso_time(each.time, zone),
        "estimated": bool(each.estimated),
        "dealer": each.dealer,
        "supervisor": each.supervisor,
        "login": each.login,
    }
    events = [
        event for event in events_of(Record(each.raw), each.config) if event["type"] in _TYPES
    ]
    return (event | source | {"row": row} for row, event in enumerate(events, 1))
