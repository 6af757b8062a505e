"""Finds out why a table's records do not continue the stored chain, and keeps all it can.

The table's memory is damaged, or was rolled back to an older image, or has overwritten records
that it gave to another database.
"""

from dataclasses import dataclass

from firmware.journal.records import FIRST_TAG, TAG_BYTES
from host_tools.journal.chain import Chain
from host_tools.journal.statement import Statement
from host_tools.link.client import Link, LinkLost
from host_tools.store.database import Cursor, Database, SetAside

_STALL_SECONDS = 0.5
_MOST_STALLS = 20


@dataclass(frozen=True)
class Salvaged:
    statement: Statement
    diverged: bool
    cursor: Cursor
    added: list[tuple[int, bytes]]


def salvage(link: Link, database: Database, journal: int, cursor: Cursor) -> Salvaged:
    """Compare all that the table still vouches for with what the database holds."""
    statement = link.statement()
    first = statement.facts["acked_number"] + 1
    data = _unacknowledged(link, statement)
    diverged = statement.number < cursor.number
    forked = False
    added = []
    aside = []
    expected = first
    chain = Chain(link.key)
    for stretch in chain.salvage(data, first, statement.number):
        if stretch.number is None:
            aside.append(SetAside(expected, "damaged", stretch.raw))
            continue
        expected = stretch.number + 1
        held = database.record(journal, stretch.number)
        before = database.record(journal, stretch.number - 1)
        follows = before is None or chain.holds(before[-TAG_BYTES:], stretch.number, stretch.raw)
        forked = forked or held not in (None, stretch.raw) or not follows
        if forked:
            aside.append(SetAside(stretch.number, "forked", stretch.raw))
        elif held is None:
            added.append((stretch.number, stretch.raw))
    # A locked table states the tag of the last record that it could read, not that of its last.
    last = dict(added[-1:]).get(statement.number) or database.record(journal, statement.number)
    tag = last[-TAG_BYTES:] if last else statement.tag
    diverged = diverged or forked or (tag != statement.tag and not statement.facts["locked"])
    end = cursor if diverged else Cursor(statement.number, statement.position, tag)
    with database.writing():
        database.add_records(journal, added, end)
        for item in aside:
            database.add_set_aside(journal, item)
        database.add_statement(journal, cursor.number, statement)
    return Salvaged(statement, diverged, end, added)


def _unacknowledged(link: Link, statement: Statement) -> bytes:
    """The ring from the last acknowledged record's tag to the statement's head."""
    size = statement.facts["size"]
    start = statement.facts["acked_position"]
    length = (statement.position - start) % size
    if not statement.facts["acked_number"]:
        return FIRST_TAG + _read(link, start, length, size)
    return _read(link, start - TAG_BYTES, length + TAG_BYTES, size)


def _read(link: Link, start: int, length: int, size: int) -> bytes:
    data = b""
    stalls = 0
    while len(data) < length:
        if stalls > _MOST_STALLS:
            raise LinkLost("The table's records do not get through.")
        stalls += 1
        link.stream_from((start + len(data)) % size)
        heard_at = link.line.now()
        while len(data) < length and link.line.now() - heard_at < _STALL_SECONDS:
            if more := link.take_stream(0.05):
                data += more
                stalls = 0
                heard_at = link.line.now()
            if link.stream_has_gap:
                break
    return data[:length]
