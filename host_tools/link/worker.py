"""Keeps one table in step with the database, on a thread of its own, through every failure."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import Any

from firmware import faults
from firmware.link import frames
from host_tools.errors import UserError
from host_tools.link.asking import ask_status, hearsay
from host_tools.link.client import Line, Link, NoAnswer
from host_tools.link.dating import ClockSchedule
from host_tools.link.news import (
    Alarm,
    Backlog,
    CaughtUp,
    Connected,
    Disconnected,
    News,
    NewsReader,
    Standing,
    Viewed,
)
from host_tools.link.orders import Orders
from host_tools.link.relay import TURN_SECONDS, Relay
from host_tools.link.serial_line import PortFailed
from host_tools.link.table_sync import TableSync
from host_tools.store.archive import Archive

_POLL_SECONDS = 1.0
_WATCHED_SECONDS = 0.1  # the longest that a page's command waits for its turn
_STATEMENT_SECONDS = 300
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 15.0
# More records than this at once are a backlog, which is committed in steps of this size.
_BACKLOG_RECORDS = 200
_DIVERGED = (
    "The table's journal has DIVERGED from the database: its memory may be an older image. "
    "Its records are set aside and not acknowledged. Run lammer audit."
)


class TableWorker(threading.Thread):
    """`on_news` is called on the worker's thread. `command` and `stop` may be called on any.

    With `once`, it ends when it has caught up or at its first failure. With `watch`, it also
    tells the table's view: after each command, after new records, and at each poll. It shares a
    SerialLine with `lammer console`.
    """

    def __init__(
        self,
        port: str,
        open_line: Callable[[], AbstractContextManager[Line]],
        archive: Archive,
        key_for: Callable[[str], bytes],
        on_news: "Callable[[TableWorker, News], None]",
        once: bool = False,
        watch: bool = False,
    ) -> None:
        super().__init__(name=port, daemon=True)
        self.port = port
        self.connected = False
        self._open_line = open_line
        self._archive = archive
        self._key_for = key_for
        self._on_news = on_news
        self._once = once
        self._watch = watch
        self._stopping = threading.Event()
        self._orders = Orders()
        self._relay = Relay()
        self._clock = ClockSchedule()
        self._reader: NewsReader | None = None
        self._pause = _FIRST_PAUSE_SECONDS
        self._alarms: set[Alarm] = set()
        self._owes_standing = False  # since a backlog began, in this session or an earlier one
        self._lock_said = ""

    @property
    def config(self) -> dict[str, Any] | None:
        """The latest configuration in the table's journal."""
        return self._reader.config if self._reader else None

    @property
    def title(self) -> str:
        """The table's name, or its port until that is known."""
        config = self.config
        return str(config["table"]) if config else self.port

    def command(self, line: str) -> "Future[str | None]":
        """Have the table carry out a line, at most once. See `Orders.place`."""
        return self._orders.place(line)

    def stop(self) -> None:
        """Ask it to store a last statement and end. `join` waits for that."""
        self._stopping.set()

    def run(self) -> None:
        try:
            self._keep_trying()
        finally:
            self._relay.close("The sync has stopped.")

    def _keep_trying(self) -> None:
        while not self._stopping.is_set():
            line = None
            try:
                with self._open_line() as line:
                    self._attend(self._greet(self._relay.share(line)))
                    # Before `connected` is false, at which the process may end.
                    self._relay.close("The sync has stopped.")
                return
            except Exception as error:  # whatever went wrong, the table's records must still come
                cause = str(error) if isinstance(error, UserError) else f"Unexpected {error!r}."
                self._tell(Disconnected(cause))
                if line is None or isinstance(error, PortFailed):
                    self._relay.close(f"The sync has lost the table. {cause}")
            finally:
                self.connected = False
                self._orders.close()
            if self._once:
                return
            self._rest()

    def _rest(self) -> None:
        """Longer each time, unless a console is waiting for the port."""
        for _ in range(round(self._pause / _FIRST_PAUSE_SECONDS)):
            if self._stopping.wait(_FIRST_PAUSE_SECONDS) or self._relay.has_guest():
                break
        self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)

    def _greet(self, line: Line) -> Link:
        """A table that is locked before it has its key answers only on its console."""
        said, self._lock_said = self._lock_said, ""
        try:
            return Link(line, self._key_for)
        except NoAnswer as error:
            # Not over and over in front of a console, which is shown all that the table prints.
            if not (said and self._relay.has_guest()):
                found = ask_status(line)
                said = hearsay(found["locked"].decode()) if found and found["locked"] else ""
            self._lock_said = said
            raise NoAnswer(f"{error} {said}".strip()) from None

    def _attend(self, link: Link) -> None:
        # Until the table has shown that it holds the key, it gets no place in the database.
        link.poll()
        self._relay.link = link
        if self._reader and self._reader.key_id != link.key_id:
            self._reader = None
        if not link.table_number:
            self._wait_for_repair(link)
            return
        if not self._reader:
            self._reader = NewsReader(self._archive, link.key_id)
            self._clock = ClockSchedule()
        sync = TableSync(link, self._archive)
        self.connected = True
        self._alarms.clear()
        self._clock.ask()
        self._tell(Connected(link.key_id))
        if not self._catch_up(sync):
            return
        self._tend(sync)
        self._take_statement(sync)
        if self._once:
            return
        self._follow(sync)
        self._orders.close()
        if self._catch_up(sync):
            self._take_statement(sync)

    def _wait_for_repair(self, link: Link) -> None:
        """A table whose memory gives no journal can only say why. Its restart ends the session."""
        self._tell(Connected(link.key_id))
        self._tell(Alarm(f"{link.statement().facts['locked']}. No record can be read from it."))
        self._tell(Viewed(0, None))
        while not self._once and not self._stopping.wait(
            TURN_SECONDS if self._relay.has_guest() else _POLL_SECONDS
        ):
            self._relay.serve()
            link.poll()

    def _follow(self, sync: TableSync) -> None:
        link = sync.link
        polled_at = stated_at = link.line.now()
        viewed = -1
        while not self._stopping.is_set():
            sync.receive(_WATCHED_SECONDS if self._watch else _POLL_SECONDS)
            had_orders = self._orders.carry_out(link)
            had_typing = self._relay.serve()
            now = link.line.now()
            is_poll_due = had_typing or now - polled_at >= _POLL_SECONDS
            if self._watch and (had_orders or is_poll_due or sync.cursor.number > viewed):
                viewed = self._look(sync)
            elif is_poll_due:
                link.poll()
            if is_poll_due:
                polled_at = now
                self._pause = _FIRST_PAUSE_SECONDS
            self._catch_up(sync)
            if is_poll_due:
                # A quiet table must not wait for its next record to learn of a lost database.
                self._archive.confirm(link.key_id, sync.cursor)
            self._tend(sync)
            if now - stated_at >= _STATEMENT_SECONDS and link.table_number != sync.statement.number:
                stated_at = now
                self._take_statement(sync)

    def _look(self, sync: TableSync) -> int:
        """Tell the view once the records behind it are committed. Returns its record's number."""
        reply = sync.link.request(frames.VIEW)
        viewed = Viewed(reply["number"], None if sync.diverged else reply.get("view"))
        if self._catch_up(sync):
            self._tell(viewed)
        return max(viewed.number, sync.cursor.number) if sync.diverged else viewed.number

    def _catch_up(self, sync: TableSync) -> bool:
        """Commit all that the table is known to have. False if a stop cut that short."""
        first, last = sync.cursor.number, sync.link.table_number
        is_backlog = last - first > _BACKLOG_RECORDS
        self._owes_standing |= is_backlog
        while True:
            sync.catch_up(min(last, sync.cursor.number + _BACKLOG_RECORDS))
            sync.commit()
            self._report(sync, is_backlog)
            reached = last if sync.diverged else min(sync.cursor.number, last)
            if is_backlog and not sync.diverged:
                self._tell(Backlog(reached - first, last - first))
                self._relay.serve()
            if reached == last and self._owes_standing:
                self._tell_standing(sync.link)
            if reached == last or self._stopping.is_set():
                return reached == last

    def _tell_standing(self, link: Link) -> None:
        """The table is asked, as what stands may have begun before the backlog."""
        view = link.request(frames.VIEW).get("view") or {}
        self._owes_standing = False
        self._tell(Standing(faults.titles(view.get("faults", 0)), bool(view.get("door"))))

    def _tend(self, sync: TableSync) -> None:
        """Only ever after a commit, so a host that cannot store records does not add to them."""
        assert self._reader
        if sync.diverged or sync.locked:
            return
        sync.ask_for_config()
        is_due = self._clock.take_turn(sync.link.line.now(), self._reader.last_boot)
        if is_due and not sync.set_clock():
            self._clock.ask()

    def _take_statement(self, sync: TableSync) -> None:
        sync.take_statement()
        self._report(sync, in_backlog=False)
        if not self._once and not self._stopping.is_set():
            self._orders.open()
        if not sync.diverged:
            self._tell(CaughtUp(sync.statement.number))

    def _report(self, sync: TableSync, in_backlog: bool) -> None:
        assert self._reader
        for news in self._reader.read(sync.cursor.number, in_backlog):
            self._tell(news)
        alarms = [Alarm(text) for text in (sync.locked, sync.diverged and _DIVERGED) if text]
        for first, last in sync.gaps:
            is_old = any(start <= first and last <= end for start, end in sync.old_gaps)
            which = f"Record {first} is" if first == last else f"Records {first} to {last} are"
            alarms.append(
                Alarm(f"{which} missing: overwritten or damaged at the table.", not is_old)
            )
        for alarm in alarms:
            if alarm not in self._alarms:
                self._alarms.add(alarm)
                self._tell(alarm)

    def _tell(self, news: News) -> None:
        self._relay.tell(news, self.config)
        self._on_news(self, news)
