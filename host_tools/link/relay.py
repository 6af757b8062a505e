"""Shares a sync's port with one console, which gets its turns on the sync's own thread."""

import logging
from collections import deque
from contextlib import suppress
from typing import Any

from firmware.games.catalogue import new_game
from firmware.journal.records import Record
from firmware.language.wording import record_lines
from host_tools.link.client import Line, Link
from host_tools.link.guest import Guest
from host_tools.link.news import Backlog, Committed, News
from host_tools.link.relay_socket import FAREWELL, HAS_SOCKETS, TAKEN, Listener
from host_tools.link.serial_line import SerialLine
from host_tools.link.splitter import Splitter
from host_tools.link.typist import PROMPT, Typist

TURN_SECONDS = 0.05
# A short answer has the line to itself. The sync carries on through a longer one.
_ALONE_SECONDS = 0.5
_RECENT_LINES = 256


class Relay:
    """The sync's Line, less the console's text. It outlasts the sync's sessions."""

    _line: Line

    def __init__(self) -> None:
        self.link: Link | None = None  # once the table has shown that it holds the key
        self._port: str | None = None
        self._table_name = ""
        self._listener: Listener | None = None
        self._guest: Guest | None = None
        self._splitter = Splitter()
        self._typist = Typist(self, self._listen)
        self._unread = bytearray()
        self._recent: deque[bytes] = deque(maxlen=_RECENT_LINES)
        self._has_console = False
        self._owes_prompt = False

    def share(self, line: Line) -> Line:
        """Take a line that has just been opened, and return what the sync must use for it."""
        self._line, self.link = line, None
        self._unread.clear()
        port = line.port if isinstance(line, SerialLine) and HAS_SOCKETS else None
        if port != self._port:
            self.close("The sync has moved to another port.")
            self._port = port
            try:
                self._listener = Listener(port) if port else None
            except OSError as error:
                logging.getLogger(__name__).warning("No console can share %s: %s.", port, error)
        return self if self._listener else line

    def close(self, why: str) -> None:
        if self._listener:
            self._listener.close()
        if self._guest:
            self._guest.dismiss(why)
        self._port = self._listener = self._guest = None

    def now(self) -> float:
        return self._line.now()

    def write(self, data: bytes) -> None:
        self._line.write(data)

    def read(self, timeout: float) -> bytes:
        if not self.link:
            self.serve()  # a table that answers no greeting may still say why on its console
        if not self._unread:
            self._listen(min(timeout, TURN_SECONDS) if self._guest else timeout)
        data = bytes(self._unread)
        self._unread.clear()
        return data

    def has_guest(self) -> bool:
        """Also lets in a console that is waiting, or turns it away."""
        if self._guest:
            self._guest.send(b"")
        if self._guest and self._guest.is_gone:
            self._guest = None
        # A new console waits for the end of the last one's answer.
        if not self._listener or (not self._guest and self._typist.is_answering()):
            return False
        if connection := self._listener.accept():
            guest = Guest(connection)
            guest.send(self._table_name.encode() if self.link else b"")
            if self._guest:
                guest.dismiss("Another console is using this port.")
            else:
                self._guest = guest
                self._has_console = self._owes_prompt = False
                self._guest.send(TAKEN)
        return self._guest is not None

    def serve(self) -> bool:
        """Give the console one turn, between two requests. Returns whether it typed a line."""
        if not self.has_guest() or not (guest := self._guest):
            return False
        # The prompt has waited for the records that the last turn made.
        if self._owes_prompt and self._typist.unended.endswith(PROMPT):
            self._owes_prompt, self._has_console = False, True
            guest.send(b"\r" + self._typist.unended.replace(FAREWELL, b"?"))
        guest.answer_frames(self.link)
        # Typing waits at the table for an answer's end, and the sync's frames would wait behind it.
        keys = b"" if self._typist.is_answering() else guest.take_keys()
        if keys:
            self._typist.type(keys, _ALONE_SECONDS)
        return bool(keys)

    def tell(self, news: News, config: dict[str, Any] | None) -> None:
        """Stand in for the table's feed, which is silent while it streams its records."""
        self._table_name = str(config["table"]) if config else ""
        if not self._guest or not self._has_console:
            return
        if isinstance(news, Backlog) and news.done == news.total:
            self._show([b"(%d records are in the journal but not shown)" % news.total])
        elif isinstance(news, Committed) and not news.in_backlog and config:
            with suppress(ValueError, LookupError):  # a record of a later release
                words = record_lines(new_game(config), news.number, Record(news.raw))
                lines = [each.encode() for each in words]
                # While the stream was stopped, the table printed it.
                self._show([] if lines[0] in self._recent else lines)

    def _listen(self, timeout: float) -> bool:
        data = self._line.read(timeout)
        self._unread += data
        self._splitter.feed(data)
        printed = self._splitter.take_text()
        lines = self._typist.hear(printed)
        self._recent += lines
        self._show(lines)
        return bool(printed)

    def _show(self, lines: list[bytes]) -> None:
        if self._guest and lines:
            self._owes_prompt = True
            text = b"".join(b"\r" + each + b"\r\n" for each in lines)
            self._guest.send(text.replace(FAREWELL, b"?"))
