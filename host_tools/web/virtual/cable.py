"""The cable between a simulated table and its host, with a plug that can be pulled."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from host_tools.link.client import Line, LinkLost


class HostCable:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._live = threading.Event()
        self._live.set()
        self._closed = False

    def close(self) -> None:
        self._closed = True
        self._live.set()

    def set_live(self, live: bool) -> None:
        if live:
            self._live.set()
        else:
            self._live.clear()

    @contextmanager
    def open(self) -> Iterator[Line]:
        """Waits for the plug. What the table sent meanwhile is lost, as on a real line."""
        self._live.wait()
        while self.read(0):
            pass
        yield self

    def now(self) -> float:
        return self._line.now()

    def write(self, data: bytes) -> None:
        self._check()
        self._line.write(data)

    def read(self, timeout: float) -> bytes:
        self._check()
        return self._line.read(timeout)

    def _check(self) -> None:
        if self._closed or not self._live.is_set():
            raise LinkLost("The table is unplugged, or has no power.")
