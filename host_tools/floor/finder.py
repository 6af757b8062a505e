"""Gives each listed table's worker the line to that table, wherever it is plugged in."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from host_tools.errors import UserError
from host_tools.floor.ports import spare_ports
from host_tools.floor.sighting import Sighting, identify
from host_tools.floor.site_file import SiteFile, SiteKeys
from host_tools.link.client import LinkLost
from host_tools.link.news import Alarm, CaughtUp, Connected, News
from host_tools.link.serial_line import SerialLine, real_port
from host_tools.link.worker import TableWorker

_FRESH_SECONDS = 5  # for so long, what one worker saw serves all the others


class Finder:
    """Shared by the workers. Each has its table's name in place of a port."""

    def __init__(self, site: SiteFile) -> None:
        self._site = site
        self._keys = SiteKeys(site.keys)
        self._turns: dict[str, threading.Lock] = {}  # by device
        self._held: dict[str, str] = {}  # the table that is being synced, by device
        self._seen: dict[str, tuple[float, str | None]] = {}  # when and which table, by port
        self._spare: tuple[float, list[str]] = (-_FRESH_SECONDS, [])
        self._places: dict[str, str] = {}  # the port that each table was last given

    @contextmanager
    def open(self, name: str) -> Iterator[SerialLine]:
        """Raises LinkLost with what is at its listed port, if the table is nowhere."""
        with ExitStack() as keep:
            yield self._find(name, keep)

    def remarks(self, worker: TableWorker, news: News) -> list[News]:
        """What to add to a worker's news. Raises LinkLost to end a session with another table."""
        name = worker.port
        if isinstance(news, CaughtUp) and worker.config and worker.title != name:
            raise LinkLost(f"Wrong table: {worker.title} is at {self._places[name]}, not {name}.")
        if isinstance(news, Connected) and (note := self._site.misplaced(self._places[name], name)):
            return [Alarm(note, is_new=False)]
        return []

    def _find(self, name: str, keep: ExitStack) -> SerialLine:
        own, baud = self._site.tables[name].port, self._site.baud_at(self._site.tables[name].port)
        seen, line = self._try(own, baud, name, keep)
        if line:
            return line
        for port, its_baud in self._others(name):
            if line := self._try(port, its_baud, name, keep)[1]:
                return line
        # A table that is new or renamed, and has no console here, is known only by its records.
        if seen.can_sync and seen.named_by != "table" and seen.name not in self._site.tables:
            seen, line = self._try(own, baud, name, keep, key_id=seen.key_id)
            if line:
                return line
        wrong = self._site.misplaced(own, seen.name) if seen.name else None
        raise LinkLost(wrong or f"Not found. At its port: {seen.detail}")

    def _others(self, name: str) -> Iterator[tuple[str, int]]:
        site, now = self._site, time.monotonic()
        if now - self._spare[0] >= _FRESH_SECONDS:
            self._spare = now, spare_ports(site)
        listed = [(at.port, at.baud) for other, at in site.tables.items() if other != name]
        for port, baud in [*((port, site.tables[name].baud) for port in self._spare[1]), *listed]:
            seen_at, seen = self._seen.get(port, (0, name))
            if seen == name or time.monotonic() - seen_at >= _FRESH_SECONDS:
                yield port, baud or site.baud

    def _try(
        self, port: str, baud: int, name: str, keep: ExitStack, key_id: str | None = None
    ) -> tuple[Sighting, SerialLine | None]:
        """If the table of that name or key is there, its line stays open until `keep` closes."""
        device = real_port(port)
        with self._turns.setdefault(device, threading.Lock()), ExitStack() as opened:
            if holder := self._held.get(device):
                return Sighting("in-use", holder), None
            opened.callback(self._held.pop, device, None)
            try:
                line = opened.enter_context(SerialLine(port, baud))
                seen = identify(line, self._keys.get, self._site.database)
            except UserError as error:
                seen = Sighting(detail=str(error))
            self._seen[port] = time.monotonic(), seen.name
            if not seen.can_sync or not (seen.key_id == key_id or seen.name == name):
                return seen, None
            self._held[device], self._places[name] = name, port
            keep.enter_context(opened.pop_all())
            return seen, line
