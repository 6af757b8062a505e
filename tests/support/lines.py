"""Serial lines for tests: real ptys, loopback sockets, and lines that misbehave."""

import os
import random
import select
import socket
import threading
import time
import tty
from contextlib import suppress

from host_tools.link.splitter import Splitter

PATIENCE_SECONDS = 60


def wait_until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Pty:
    """A raw pty. `path` and `slave` are one end, `master` the other."""

    def __init__(self):
        self.master, self.slave = os.openpty()
        tty.setraw(self.slave)
        os.set_blocking(self.master, False)
        self.path = os.ttyname(self.slave)

    def fileno(self):
        return self.master

    def read(self):
        return os.read(self.master, 4096)

    def write(self, data):
        with suppress(BlockingIOError):
            os.write(self.master, data)

    def close(self):
        os.close(self.master)
        os.close(self.slave)


class Loopback:
    """A serial device server on this machine, for one client at a time."""

    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(PATIENCE_SECONDS)
        self._client = None
        self.path = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def fileno(self):
        return (self._client or self._listener).fileno()

    def read(self):
        if not self._client:
            self._client, _ = self._listener.accept()
            self._client.settimeout(PATIENCE_SECONDS)
            return b""
        with suppress(ConnectionError):
            if data := self._client.recv(4096):
                return data
        self._client.close()
        self._client = None
        return b""

    def write(self, data):
        if self._client:
            with suppress(ConnectionError):
                self._client.sendall(data)

    def close(self):
        self._listener.close()
        if self._client:
            self._client.close()


class Noise:
    """Drops, damages or repeats about one byte in `every`. A repeat may be of a long run."""

    def __init__(self, seed, every):
        self.faults = {"drop": 0, "damage": 0, "repeat": 0}
        self._random = random.Random(seed)
        self._every = every

    def __call__(self, data):
        out = bytearray()
        for byte in data:
            if self._random.randrange(self._every):
                out.append(byte)
                continue
            fault = self._random.choice(list(self.faults))
            self.faults[fault] += 1
            if fault == "damage":
                out.append(byte ^ self._random.randrange(1, 256))
            elif fault == "repeat":
                out.append(byte)
                out += out[-self._random.choice([1, 40, 1200]) :]
        return bytes(out)


class Relay(threading.Thread):
    """Carries bytes between two ends, through `to_table` and `to_host`, which a test may swap."""

    def __init__(self, host, table):
        super().__init__(daemon=True)
        self.path = host.path
        self.to_table = self.to_host = bytes
        self._host, self._table = host, table
        self._closing = False
        self.start()

    def run(self):
        while not self._closing:
            ready, _, _ = select.select([self._host, self._table], [], [], 0.02)
            if self._host in ready:
                self._table.write(self.to_table(self._host.read()))
            if self._table in ready:
                self._host.write(self.to_host(self._table.read()))

    def close(self):
        """To the host, its port vanishes."""
        if not self._closing:
            self._closing = True
            self.join(PATIENCE_SECONDS)
            assert not self.is_alive(), "the relay is stuck"
            self._host.close()


class TappedLine:
    """A simulated table's line, with a filter each way and a recording of what the host sent."""

    def __init__(self, line):
        self.to_table = self.to_host = bytes
        self.sent = []
        self.now = line.now
        self._line = line

    def write(self, data):
        self.sent.append(data)
        self._line.write(self.to_table(data))

    def read(self, timeout):
        return self.to_host(self._line.read(timeout))


def deliver(table, data):
    """Send bytes to a table in simulated time, and return the messages that come back."""
    table.link_line.write(data)
    answer, deadline = b"", time.monotonic() + PATIENCE_SECONDS
    while more := table.link_line.read(0):
        assert time.monotonic() < deadline, "the table never fell silent"
        answer += more
    return Splitter().feed(answer)
