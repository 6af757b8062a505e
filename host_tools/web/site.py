"""The tables that one server shows, each kept in step by a worker of its own."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from firmware.outcomes import Outcome
from host_tools.errors import UserError
from host_tools.floor.finder import Finder
from host_tools.journal.events import Event
from host_tools.link.client import Line
from host_tools.link.news import Alarm, Committed, Connected, Disconnected, News, Viewed
from host_tools.link.worker import TableWorker
from host_tools.report.namesakes import title_of
from host_tools.store.archive import Archive
from host_tools.store.keys import KeyStore
from host_tools.web.alarm_log import LOST_LINK, AlarmLog, Whereabouts
from host_tools.web.history import History
from host_tools.web.visits import Visits

OpenLine = Callable[[], AbstractContextManager[Line]]

_RECALLED_RECORDS = 2000
_GOODBYE_SECONDS = 10
_NAP_SECONDS = 0.01


class LiveWager(NamedTuple):
    slot: int
    stake: int = 0
    locked: int = 0
    level: int = 0
    on_credit: int = 1


def wagers_in(view: dict[str, Any]) -> list[LiveWager]:
    return [LiveWager(*row) for row in view["wagers"]]


class LiveTable:
    """Written on its worker's thread, and read on the server's."""

    def __init__(self, port: str, open_line: OpenLine, site: "Site") -> None:
        self.port = port
        self._last_here = site.alarm_log.last_at(port)
        self.key_id = self._last_here.key_id
        self.connected = False  # and so `view` is current
        # The latest, with its record's `number`. None from a locked table.
        self.view: dict[str, Any] | None = None
        self.trouble: str | None = None  # why it is not connected
        self.alarms: list[str] = []
        self.version = 0  # changes with anything above or below, except the view's stamp
        self.unsettled: list[int] | None = None  # the stamp of a shift order that may yet land
        self.paid_from: dict[int, str] = {}  # the dialog that was told of each hand pay's record
        self.database = site.database
        self._site = site
        self._recalled: str | None = None  # the key whose records `_history` holds
        self._history = History()
        self._looks = 0
        self.worker = TableWorker(
            port, open_line, site.archive, site.keys.get, self._hear, watch=True
        )

    @property
    def name(self) -> str:
        """Its port, or its name in the site file, until the table has once been reached."""
        is_remembered = not self.config and self.key_id == self._last_here.key_id
        return self._last_here.name if is_remembered else self.worker.title

    @property
    def config(self) -> dict[str, Any] | None:
        return self.worker.config

    @property
    def recent(self) -> list[Event]:
        """Oldest first: those of `events_of` that pages show, with each roll and void."""
        return self._history.events

    @property
    def acts(self) -> list[list[Event]]:
        """Oldest first: the events of each buy-in, cash-out, void and correction."""
        return self._history.acts

    @property
    def rolls(self) -> list[list[int]]:
        """The latest rolls that stand, oldest first."""
        return self._history.rolls()

    @property
    def wins(self) -> list[Outcome]:
        """The latest wins that stand, oldest first."""
        return self._history.wins()

    @property
    def visits(self) -> Visits:
        return self._history.visits

    @property
    def stamp(self) -> list[int] | None:
        """The table's time, which is renewed about once a second while it is in reach."""
        view = self.view
        return view["stamp"] if view and self.connected else None

    async def insist(self, line: str) -> None:
        """A command whose refusal is raised as a UserError."""
        if refusal := await self.command(line):
            raise UserError(f"{refusal[0].upper()}{refusal[1:]}.")

    async def command(self, line: str) -> str | None:
        """The table's refusal, or None, once `view` shows the result. Raises LinkLost."""
        looks: Future[int] = Future()
        result = self.worker.command(line)
        result.add_done_callback(lambda _: looks.set_result(self._looks))
        refusal = await asyncio.wrap_future(result)
        while self.connected and not (looks.done() and self._looks > looks.result()):
            await asyncio.sleep(_NAP_SECONDS)
        return refusal

    def _hear(self, worker: TableWorker, news: News) -> None:
        finder = self._site.finder
        for each in (news, *(finder.remarks(worker, news) if finder else ())):
            self._log(each)
            self._note(each)

    def _log(self, news: News) -> None:
        log = self._site.alarm_log
        here = Whereabouts(port=self.port, name=self.name, key_id=self.key_id)
        match news:
            case Viewed():
                log.reached(here, self.alarms)
            case Alarm(text):
                log.begin(here, text)
            case Disconnected(cause) if not self._site.has_left(self):
                log.begin(here, LOST_LINK, cause)

    def _note(self, news: News) -> None:
        match news:
            case Viewed(number, view):
                view = view and view | {"number": number}
                is_news = not self.connected or _timeless(view) != _timeless(self.view)
                self.view, self.connected, self.trouble = view, True, None
                self.version += is_news
                self._looks += 1
                return
            case Connected(key_id):
                self.alarms = []
                if key_id != self._recalled:
                    self.view = None
                    self._recall(key_id)
                    self.key_id = self._recalled = key_id
            case Committed(number, raw):
                self._history.add(number, raw, self.config or {})
            case Alarm(text):
                self.alarms = [*self.alarms, text]
            case Disconnected(cause):
                self.connected, self.trouble = False, cause
        self.version += 1

    def _recall(self, key_id: str) -> None:
        history = History()
        with self._site.archive.reading(key_id) as (database, journal):
            rows = list(database.records(journal.id, journal.cursor.number - _RECALLED_RECORDS))
        for number, raw in rows:
            history.add(number, raw, self.config or {})
        self._history = history


def _timeless(view: dict[str, Any] | None) -> dict[str, Any] | None:
    return view and view | {"stamp": None}


class Site:
    """`state_folder` keeps the staff's logins, the terminals' pairings and the alarms."""

    def __init__(
        self,
        database: Path,
        keys: KeyStore,
        state_folder: Path,
        copy: Path | None = None,
        finder: Finder | None = None,
    ) -> None:
        self.alarm_log = AlarmLog(state_folder)
        self.archive = Archive.at(database, copy)
        self.database = database
        self.keys = keys
        self.finder = finder
        self.state_folder = state_folder
        self._tables: list[LiveTable] = []

    def add_table(self, port: str, open_line: OpenLine) -> LiveTable:
        table = LiveTable(port, open_line, self)
        self._tables.append(table)
        table.worker.start()
        return table

    def tables(self) -> list[LiveTable]:
        return list(self._tables)

    def table(self, key_id: str) -> LiveTable | None:
        """By its key's ID, which no two tables share. One that changed ports is at its new one."""
        ports = [each for each in self._tables if each.key_id == key_id]
        return max(ports, key=lambda each: each.connected, default=None)

    def has_left(self, port: LiveTable) -> bool:
        """Whether the table that was last there is now at another port."""
        return bool(port.key_id) and self.table(port.key_id or "") is not port

    def named(self, name: str) -> list[LiveTable]:
        """Every table that bears the name, in reach or not."""
        key_ids = {each.key_id or "" for each in self._tables if each.name == name}
        return [table for key_id in sorted(key_ids) if (table := self.table(key_id))]

    def title(self, table: LiveTable) -> str:
        """Its name, with its key's ID where another table here has that name too."""
        is_shared = len(self.named(table.name)) > 1
        return title_of(table.name, table.key_id or "") if is_shared else table.name

    def close(self) -> None:
        """Lets each table that is in reach sign a last statement."""
        for table in self._tables:
            table.worker.stop()
        deadline = time.monotonic() + _GOODBYE_SECONDS
        for table in self._tables:
            if table.worker.connected:
                table.worker.join(max(0, deadline - time.monotonic()))
        self.archive.close()
