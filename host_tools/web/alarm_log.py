"""The alarms that no journal can hold, such as a lock or a lost link, kept across restarts."""

import threading
import time
from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel

from host_tools.web import state_file

LOST_LINK = "Lost link"
_MOST_ENDED = 1000
_LONGEST_TEXT = 300


class Whereabouts(BaseModel, frozen=True):
    port: str
    name: str  # the port again, until a table has answered there
    key_id: str | None = None

    def is_found_as(self, other: "Whereabouts") -> bool:
        """The same table on any port, a new board in its place, or the first to answer there."""
        if self.key_id and self.key_id == other.key_id:
            return True
        return self.port == other.port and (self.name == other.name or not self.key_id)


class LoggedAlarm(BaseModel, frozen=True):
    table: Whereabouts
    text: str
    cause: str = ""
    began: int
    ended: int | None = None


class _Saved(BaseModel, frozen=True):
    tables: list[Whereabouts] = []  # where each was last reached
    alarms: list[LoggedAlarm] = []  # oldest first


class AlarmLog:
    """Written on the workers' threads, and read on the server's."""

    def __init__(self, folder: Path) -> None:
        self.error: str | None = None  # why the last change is not on the disk
        self._path = folder / "alarms.json"
        self._saved = state_file.load(self._path, _Saved) or _Saved()
        self._lock = threading.Lock()

    @property
    def alarms(self) -> list[LoggedAlarm]:
        return self._saved.alarms

    def last_at(self, port: str) -> Whereabouts:
        known = (each for each in self._saved.tables if each.port == port)
        return next(known, Whereabouts(port=port, name=port))

    def begin(self, table: Whereabouts, text: str, cause: str = "") -> None:
        """Unless it stands already."""
        text, cause = text[:_LONGEST_TEXT], cause[:_LONGEST_TEXT]
        with self._lock:
            if all(each.text != text for each in self._standing(table)):
                alarm = LoggedAlarm(table=table, text=text, cause=cause, began=int(time.time()))
                self._save(self._saved.tables, [*self.alarms, alarm])

    def reached(self, table: Whereabouts, still: Collection[str]) -> None:
        """The table has said all that is wrong with it, which ends its other alarms."""
        texts, end = {text[:_LONGEST_TEXT] for text in still}, {"ended": int(time.time())}
        with self._lock:
            over = [each for each in self._standing(table) if each.text not in texts]
            if not over and table in self._saved.tables and not self.error:
                return
            others = [
                each
                for each in self._saved.tables
                if each.port != table.port and each.key_id != table.key_id
            ]
            alarms = [each.model_copy(update=end) if each in over else each for each in self.alarms]
            self._save([*others, table], alarms)

    def _standing(self, table: Whereabouts) -> list[LoggedAlarm]:
        return [each for each in self.alarms if not each.ended and each.table.is_found_as(table)]

    def _save(self, tables: list[Whereabouts], alarms: list[LoggedAlarm]) -> None:
        dropped = set([each for each in alarms if each.ended][:-_MOST_ENDED])
        self._saved = _Saved(tables=tables, alarms=[a for a in alarms if a not in dropped])
        try:
            state_file.save(self._path, self._saved)
            self.error = None
        except OSError as error:  # which must not end a table's sync
            self.error = f"{self._path.name} cannot be written: {error.strerror}."
