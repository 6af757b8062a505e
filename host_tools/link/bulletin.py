"""Prints the news of many tables for a person, or for a log."""

import time
from collections import Counter
from contextlib import suppress

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress, TaskID
from rich.text import Text

from firmware import commands
from firmware.journal.records import Record
from host_tools.journal.wording import event_in_words
from host_tools.link.news import (
    Alarm,
    Backlog,
    CaughtUp,
    Committed,
    Connected,
    Disconnected,
    News,
    Standing,
)
from host_tools.output.printable import printable

_LOGGED_PROGRESS_SECONDS = 5
_DOOR_OPEN = "door open"


class Bulletin:
    """Events go to standard output. Troubles, and progress bars, go to standard error."""

    def __init__(self) -> None:
        self.alarmed = False
        self.failures: dict[str, str] = {}  # by port, until it has caught up again
        self._out = Console(highlight=False, soft_wrap=True)
        self._errors = Console(stderr=True, highlight=False, soft_wrap=True)
        self._progress = Progress(
            console=self._errors, transient=True, redirect_stdout=self._out.is_terminal
        )
        self._bars: dict[str, TaskID] = {}
        self._logged_at: dict[str, float] = {}
        self._untold: dict[str, list[str]] = {}  # by port, the troubles that began in a backlog

    def close(self) -> None:
        for port in list(self._bars):
            self._drop_bar(port)
        for port in list(self._untold):
            self._sum_up(port, port, [], "in the unfinished backlog")

    def tell(self, port: str, title: str, news: News) -> None:
        match news:
            case Connected(key_id):
                where = "" if title == port else f" on {port}"
                self._say(self._out, title, f"connected{where}, key {key_id}", "dim")
            case Committed(number, _, events, in_backlog=False):
                for event in events:
                    style = "green" if event["type"] == "settlement" and event["returned"] else ""
                    self._say(self._out, title, f"#{number} {event_in_words(event)}", style)
            case Committed():
                if troubles := _troubles_begun(news):
                    self._untold.setdefault(port, []).extend(troubles)
            case Standing(faults, door_open):
                standing = faults + [_DOOR_OPEN] * door_open
                for trouble in standing:
                    self._say(self._out, title, f"still stands: {trouble}", "yellow")
                self._sum_up(port, title, standing, "came and went in the backlog")
            case Backlog():
                self._show_progress(port, title, news)
            case CaughtUp(number):
                self.failures.pop(port, None)
                self._say(self._out, title, f"stored and signed up to record {number}", "dim")
            case Alarm(text, is_new=False):
                self._say(self._errors, title, text, "yellow")
            case Alarm(text):
                self.alarmed = True
                self._say(self._errors, title, f"ALARM: {text}", "bold white on red")
            case Disconnected(cause):
                self._drop_bar(port)
                if self.failures.get(port) != cause:
                    self._say(self._errors, title, cause, "yellow")
                self.failures[port] = cause

    def _sum_up(self, port: str, title: str, standing: list[str], when: str) -> None:
        if others := Counter(self._untold.pop(port, [])) - Counter(standing):
            self._say(self._out, title, f"{when}: {', '.join(others)}. See lammer exceptions.")

    def _show_progress(self, port: str, title: str, backlog: Backlog) -> None:
        now = time.monotonic()
        if backlog.done == backlog.total:
            self._drop_bar(port)
            self._say(self._out, title, f"took a backlog of {backlog.total} records", "dim")
        elif self._errors.is_terminal:
            if port not in self._bars:
                self._bars[port] = self._progress.add_task(escape(printable(title)))
                self._progress.start()
            self._progress.update(self._bars[port], completed=backlog.done, total=backlog.total)
        elif port not in self._logged_at or now - self._logged_at[port] > _LOGGED_PROGRESS_SECONDS:
            self._logged_at[port] = now
            self._say(self._errors, title, f"backlog: {backlog.done} of {backlog.total} records")

    def _drop_bar(self, port: str) -> None:
        if port in self._bars:
            self._progress.remove_task(self._bars.pop(port))
            if not self._bars:
                self._progress.stop()

    def _say(self, console: Console, title: str, words: str, style: str = "") -> None:
        stamp = time.strftime("%Y-%m-%d %H:%M:%S ")
        with suppress(OSError):  # a log on a full disk must not end the sync
            console.print(Text.assemble((stamp, "dim"), (printable(f"{title}  {words}"), style)))


def _troubles_begun(news: Committed) -> list[str]:
    with suppress(ValueError, LookupError):  # a record of a later release
        if (record := Record(news.raw)).kind == commands.DOOR and record.open:
            return [_DOOR_OPEN]
    return [
        event.get("fault", "a crash")
        for event in news.events
        if event["type"] == "crash" or (event["type"] == "fault" and event["active"])
    ]
