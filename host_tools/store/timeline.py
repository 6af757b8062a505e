"""A journal's records in order, each with its configuration and wall time, in bounded memory.

Nothing here checks a signature: that is the audit's job.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from firmware import commands
from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.journal.duty import DutyReader
from host_tools.journal.entries import Entry, Gap
from host_tools.journal.events import limit_names
from host_tools.rules import Config
from host_tools.store.database import Database, Journal

__all__ = ["Entry", "Gap", "journals_of", "table_names", "timeline"]

_DAY_SECONDS = 86_400
_LAST_TIME = 253_370_764_800  # the start of 9999, the last year that a date can hold
_LARGEST_NUMBER = 2**32
_NAMES_A_SLOT = (
    commands.BET,
    commands.PAID,
    commands.MOVED,
    commands.LATE_CHIP,
    commands.REFUND,
    commands.RESTAKE,
)


def timeline(database: Database, journal: Journal) -> Iterator[Entry | Gap]:
    """Accounts for every record number up to the journal's head. Read it inside a snapshot."""
    waiting: Gap | None = None
    for item in _dated(database, journal):
        if waiting and isinstance(item, Gap) and item.reason == waiting.reason:
            waiting = replace(waiting, last=item.last)
            continue
        if waiting:
            yield waiting
        waiting = item if isinstance(item, Gap) else None
        if not waiting:
            yield item
    if waiting:
        yield waiting


def journals_of(database: Database, table: str | None, key_id: str | None = None) -> list[Journal]:
    """The journals that ever bore this name and whose ID starts so. None asks for any."""
    journals = database.journals()
    if table is not None:
        names = {journal: table_names(database, journal) for journal in journals}
        journals = [journal for journal in journals if table in names[journal]]
        if not journals:
            known = ", ".join(sorted(set(chain(*names.values())))) or "none"
            raise UserError(f"The database has no table {table!r}. Its tables: {known}.")
    chosen = [each for each in journals if each.key_id.startswith((key_id or "").lower())]
    if key_id and not chosen:
        known = ", ".join(each.key_id for each in journals) or "none"
        raise UserError(f"There is no journal {key_id!r}. The journals: {known}.")
    return chosen


def table_names(database: Database, journal: Journal) -> set[str]:
    names = set()
    for _, raw in database.configs(journal.id):
        with suppress(ValueError):
            names.add(_config_in(Record(raw))["table"])
    return names


def _dated(database: Database, journal: Journal) -> Iterator[Entry | Gap]:
    table = f"journal {journal.key_id}"
    config: Config | None = None
    time: int | None = None
    estimated = False
    interrupted = True  # an unknown time has passed
    duties = DutyReader()
    for number, record in _decoded(database, journal, 1):
        if isinstance(record, Gap):
            interrupted = True
            duties.lose_track()
            # The gap may hide a change of configuration, or the only one.
            with suppress(ValueError):
                if copy := database.config_ahead(journal.id, record.last + 1):
                    ahead = _config_in(Record(copy[1]))
                    table, config = table if config else ahead["table"], ahead
            yield replace(record, table=table)
            continue

        if time is not None:
            time += record.seconds
        if record.kind == commands.CLOCK:
            time, estimated = _time_in(record), False
        elif interrupted or record.kind == commands.BOOT:
            by_later_clock = _dated_backward(database, journal, number)
            estimated = by_later_clock is None
            time = time if estimated else by_later_clock
        interrupted = False
        if time is not None and not 0 <= time < _LAST_TIME:
            time = None

        try:
            if record.kind in (commands.CONFIG, commands.CONFIG_COPY):
                config = None  # the old one no longer holds, even if this one is unreadable
                config = _config_in(record)
            table = config["table"] if config else table
            config = _fitting(config, record)
            duty = duties.take(number, record, config)
            yield Entry(number, record, config, time, estimated and bool(time), duty)
        except ValueError as error:
            duties.lose_track()
            yield Gap(table, number, number, str(error))


def _dated_backward(database: Database, journal: Journal, start: int) -> int | None:
    """The time of record `start` by the next clock, unless a boot or a gap comes first."""
    elapsed = 0
    for _, record in _decoded(database, journal, start + 1):
        if isinstance(record, Gap) or record.kind == commands.BOOT:
            break
        elapsed += record.seconds
        if record.kind == commands.CLOCK:
            return _time_in(record) - elapsed
    return None


def _decoded(
    database: Database, journal: Journal, expected: int
) -> Iterator[tuple[int, Record | Gap]]:
    for number, raw in database.records(journal.id, expected):
        if number > expected:
            yield expected, Gap("", expected, number - 1, "missing")
        expected = number + 1
        try:
            yield number, _record_in(raw)
        except ValueError:
            yield number, Gap("", number, number, "undecodable")
    if journal.cursor.number >= expected:
        yield expected, Gap("", expected, journal.cursor.number, "missing")


def _record_in(raw: bytes) -> Record:
    record = Record(raw)
    if max(chain([record.seconds], record.fields, *record.outcomes)) >= _LARGEST_NUMBER:
        raise ValueError("no table writes so large a number")
    return record


def _time_in(clock: Record) -> int:
    return clock.day * _DAY_SECONDS + clock.second


def _config_in(record: Record) -> Config:
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        config: Config = json.loads(record.text)
        names = [config["table"], config["game"], *(each["name"] for each in config["wagers"])]
        names += limit_names(config)
        # These reach terminals, where a control character would be obeyed.
        if all(name.isprintable() for name in names):
            return config
    raise ValueError("an unreadable configuration")


def _fitting(config: Config | None, record: Record) -> Config:
    if config is None:
        raise ValueError("no configuration to read them by")
    slots = [each.slot for each in record.outcomes] + [each.slot for each in record.moves]
    if record.kind in _NAMES_A_SLOT:
        slots.append(record.slot)
    if slots and max(slots) >> commands.SPOT_BITS >= len(config["wagers"]):
        raise ValueError("a wager that the table does not offer")
    return config
