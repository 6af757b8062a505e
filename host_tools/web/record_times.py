"""When one record was made, without reading its whole journal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path

from firmware import commands
from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.store.database import Database
from host_tools.web.landing import journal_of

_DAY_SECONDS = 86_400


def time_of(path: Path, key_id: str, number: int) -> int | None:
    """Unix time, by a clock record of the same start, or None if none can be read."""
    try:
        return _time_of(path, key_id, number)
    except (UserError, OSError, ValueError, LookupError):
        return None


@lru_cache(maxsize=8192)
def _time_of(path: Path, key_id: str, number: int) -> int | None:
    with Database(path, read_only=True) as database:
        journal = journal_of(database, key_id)

        def this_start(first: int, step: int) -> Iterator[Record]:
            rows = (database.record(journal, each) for each in count(first, step))
            records = (Record(raw or b"") for raw in takewhile(bool, rows))
            return takewhile(lambda record: record.kind != commands.BOOT, records)

        # A record holds only the seconds since the one before.
        since = until = 0
        for record in this_start(number, -1):
            if record.kind == commands.CLOCK:
                return record.day * _DAY_SECONDS + record.second + since
            since += record.seconds
        for record in this_start(number + 1, 1):
            until += record.seconds
            if record.kind == commands.CLOCK:
                return record.day * _DAY_SECONDS + record.second - until
    return None
