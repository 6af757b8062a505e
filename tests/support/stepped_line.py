"""A server's line to a table in simulated time."""

import asyncio
import threading
from contextlib import contextmanager, nullcontext

from host_tools.link.client import LinkLost
from host_tools.store.keys import KeyStore
from host_tools.web.site import Site

PATIENCE_SECONDS = 60


class SteppedLine:
    """The worker reads only when the test lets it, so simulated time is the test's to give."""

    def __init__(self, line):
        self.now = line.now
        self.held_until = 0  # what the host writes reaches the table no sooner
        self.is_deaf = False  # and nothing comes back
        self._line = line
        self._held = b""
        self._go, self._parked = threading.Semaphore(0), threading.Semaphore(0)
        self._is_closed = False

    def write(self, data):
        self._held += data

    def read(self, timeout):
        self._parked.release()
        if self._is_closed or not self._go.acquire(timeout=PATIENCE_SECONDS) or self._is_closed:
            raise LinkLost("The test is over.")
        if self.now() >= self.held_until:
            self._line.write(self._held)
            self._held = b""
        data = self._line.read(timeout)
        return b"" if self.is_deaf else data

    def wait_for_worker(self):
        assert self._parked.acquire(timeout=PATIENCE_SECONDS)

    def step(self):
        self._go.release()
        self.wait_for_worker()

    async def wait(self, seconds):
        end = self.now() + seconds
        while self.now() < end:
            await asyncio.sleep(0)
            self.step()

    def close(self):
        self._is_closed = True
        self._go.release()


@contextmanager
def served(table, folder):
    """The line, and the table as its server has it."""
    KeyStore().add(table.folder.key())
    line = SteppedLine(table.link_line)
    site = Site(folder / "audit.db", KeyStore(), folder / "web")
    live = site.add_table("line", lambda: nullcontext(line))
    try:
        line.wait_for_worker()
        asyncio.run(line.wait(2))
        yield line, live
    finally:
        live.worker.stop()
        line.close()
        live.worker.join(PATIENCE_SECONDS)
