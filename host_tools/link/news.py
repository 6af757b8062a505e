"""What a table's worker has to tell, and the reading of it from the database."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from firmware import commands
from firmware.journal.records import Record
from host_tools.journal.events import Event, events_of
from host_tools.store.archive import Archive


@dataclass(frozen=True)
class Connected:
    key_id: str


@dataclass(frozen=True)
class Committed:
    """One record, which is on the disk. Each is told once, in order."""

    number: int
    raw: bytes
    events: list[Event]
    in_backlog: bool


@dataclass(frozen=True)
class Backlog:
    done: int
    total: int


@dataclass(frozen=True)
class Standing:
    """Follows a backlog: the table's faults now, by their titles, and whether its door is open."""

    faults: list[str]
    door_open: bool


@dataclass(frozen=True)
class CaughtUp:
    """The database holds the table's records and its signed statement, up to this number."""

    number: int


@dataclass(frozen=True)
class Alarm:
    """The table is locked, has diverged, or lacks records. It needs a person."""

    text: str
    is_new: bool = True  # else it is of a gap that the database had already


@dataclass(frozen=True)
class Disconnected:
    cause: str


@dataclass(frozen=True)
class Viewed:
    """The table as it stood at this record, which has been told. A locked table shows nothing."""

    number: int
    view: dict[str, Any] | None


News = Connected | Committed | Backlog | Standing | CaughtUp | Alarm | Disconnected | Viewed


class NewsReader:
    """Follows one journal in the database, so that nothing is told before it is committed."""

    def __init__(self, archive: Archive, key_id: str) -> None:
        self.key_id = key_id
        self.config: dict[str, Any] | None = None
        self.last_boot = 0  # the number of the latest boot record told
        self._archive = archive
        with archive.reading(key_id) as (database, journal):
            self._told = journal.cursor.number
            self._set_aside = len(database.set_aside(journal.id))
            for number, raw in database.configs(journal.id):
                self._events(number, raw)

    def read(self, last: int, in_backlog: bool) -> Iterator[News]:
        """The news up to record `last`, which is committed."""
        if last <= self._told:
            return
        with self._archive.reading(self.key_id) as (database, journal):
            rows = list(database.records(journal.id, self._told + 1, last))
            aside = database.set_aside(journal.id)
        for number, raw in rows:
            self._told = number
            yield Committed(number, raw, self._events(number, raw), in_backlog)
        self._told = last
        if len(aside) > self._set_aside and any(item.reason == "damaged" for item in aside):
            yield Alarm("The table's memory is damaged. The bytes are set aside for the audit.")
        self._set_aside = len(aside)

    def _events(self, number: int, raw: bytes) -> list[Event]:
        """A record that this release cannot read has none. It is stored all the same."""
        try:
            record = Record(raw)
            if record.kind == commands.BOOT:
                self.last_boot = number
            elif record.kind in (commands.CONFIG, commands.CONFIG_COPY):
                self.config = json.loads(record.text)
            return events_of(record, self.config or {})
        except (ValueError, LookupError):
            return []
