"""Finds out why a table's records do not continue the stored chain, and keeps all it can.

The table's memory is damaged, or was rolled back to an older image, or has overwritten records
that it gave to another database.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from firmware.journal.records import FIRST_TAG, MIN_BYTES, TAG_BYTES
from host_tools.journal.chain import Chain, Stretch
from host_tools.journal.statement import Statement
from host_tools.link.client import Link, LinkLost
from host_tools.store.database import Cursor, SetAside

_MOST_STALLS = 20


@dataclass(frozen=True)
class Salvaged:
    statement: Statement
    diverged: bool
    cursor: Cursor
    added: list[tuple[int, bytes]]
    set_aside: list[SetAside]


def salvage(
    link: Link, stored: Callable[[int], bytes | None], cursor: Cursor, reach_back: bool = False
) -> Salvaged:
    """Compare what the table has with the records `stored`: if `reach_back`, the whole ring."""
    statement = link.statement()
    acknowledged = statement.facts["acked_number"]
    chain = Chain(link.key)
    # The oldest first, as new records overwrite those.
    stretches = list(_acknowledged(link, chain, statement)) if reach_back and acknowledged else []
    stretches += chain.salvage(_unacknowledged(link, statement), acknowledged + 1, statement.number)
    forked = False
    added = []
    aside = []
    expected = acknowledged + 1
    for stretch in stretches:
        if stretch.number is None:
            aside.append(SetAside(expected, "damaged", stretch.raw))
            continue
        expected = max(acknowledged, stretch.number) + 1
        held, before = stored(stretch.number), stored(stretch.number - 1)
        follows = before is None or chain.holds(before[-TAG_BYTES:], stretch.number, stretch.raw)
        forked = forked or held not in (None, stretch.raw) or not follows
        if forked:
            aside.append(SetAside(stretch.number, "forked", stretch.raw))
        elif held is None:
            added.append((stretch.number, stretch.raw))
    # A locked table states the tag of the last record that it could read, not that of its last.
    last = dict(added[-1:]).get(statement.number) or stored(statement.number)
    tag = last[-TAG_BYTES:] if last else statement.tag
    is_other_tag = tag != statement.tag and not statement.facts["locked"]
    diverged = statement.number < cursor.number or forked or is_other_tag
    end = cursor if diverged else Cursor(statement.number, statement.position, tag)
    return Salvaged(statement, diverged, end, added, aside)


def _acknowledged(link: Link, chain: Chain, statement: Statement) -> Iterator[Stretch]:
    """The sound records in the ring's free space, which the table no longer answers for."""
    size, last = statement.facts["size"], statement.facts["acked_number"]
    start = statement.position + 1
    data = _read(link, start, (statement.facts["acked_position"] - start) % size, size)
    first = max(1, last - len(data) // MIN_BYTES)
    found = chain.salvage(data, first, last, lost=last - first)
    return (stretch for stretch in found if stretch.number is not None)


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
        if stalls > 1 and (start + len(data)) % size == link.statement().position:
            # New records have overtaken the reading, and a stream never passes the last of them.
            data += bytes(1)
        stalls += 1
        link.stream_from((start + len(data)) % size)
        heard_at = link.line.now()
        while len(data) < length and not link.has_stalled(heard_at):
            if more := link.take_stream(0.05):
                data += more
                stalls = 0
                heard_at = link.line.now()
            if link.stream_has_gap:
                break
    return data[:length]
