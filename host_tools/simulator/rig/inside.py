"""For operators that must be quick: a host, and a view of the table, in the firmware's process."""

import json
import os
import struct

from cryptolib import aes

from host_tools.simulator.rig import fake_machine
from host_tools.simulator.rig.assembly import build_rig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

    from firmware.table.table import Table

_MOST_PASSES = 1000


class Cable:
    """The link's UART, in memory."""

    def __init__(self) -> None:
        self.to_table = b""
        self.to_host = b""
        self._taken = 0

    def send(self, data: bytes) -> None:
        self.to_table = data
        self._taken = 0

    def any(self) -> int:
        return len(self.to_table) - self._taken

    def readinto(self, into: bytearray) -> int:
        into[0] = self.to_table[self._taken]
        self._taken += 1
        return 1

    def txdone(self) -> bool:
        return True

    def write(self, data: "bytes | memoryview") -> None:
        self.to_host += bytes(data)


class Inside:
    """A rig whose modules outlive its restarts. Its table file must say `link = "uart"`.

    `table` is the one that the latest boot recovered, or None if that boot locked.
    """

    def __init__(self, folder: str) -> None:
        self.cable = Cable()
        setattr(fake_machine, "UART", lambda *_, **__: self.cable)  # noqa: B010 - not a class
        self.rig = build_rig(folder, saves_fram=False)
        self.rig.forgets_modules = False
        self.table: Table | None = None
        self.on_recovery: Callable[[], None] = lambda: None
        self._counter = 0

        # Only now does the import path lead to the board's flash.
        from firmware import app
        from firmware.link import frames
        from firmware.startup import installation, self_test

        self._frames = frames
        self._open_table = self_test.open_table
        setattr(self_test, "open_table", self._watch_recovery)  # noqa: B010
        # The flash does not change, so the hashing and collecting in `app.start` only slow a boot.
        digest = installation.program_digest()
        setattr(app, "start", lambda: self_test.start(digest, lambda: None))  # noqa: B010

    def power_cycle(self) -> "Iterator[None]":
        """Returns after the first pass of the new boot."""
        self.table = None
        self.rig.cut_power()
        self.rig.restore_power()
        yield

    def wait(self, milliseconds: int, stride_ms: int = 100) -> "Iterator[None]":
        end = self.rig.elapsed_ms + milliseconds
        self.rig.stride_ms = stride_ms
        while self.rig.elapsed_ms < end:
            yield
        self.rig.stride_ms = 0

    def connect(self) -> "Generator[None, None, None]":
        from firmware.startup.installation import read_key

        frames = self._frames
        nonce = os.urandom(frames.NONCE_BYTES)
        welcome = yield from self._exchange(bytes([frames.HELLO, frames.VERSION]) + nonce)
        nonces = welcome[2 : 2 + 2 * len(nonce)]
        self._session = frames.Session(read_key(), nonces, aes, frames.HOST, frames.TABLE)
        self._counter = 0

    def command(self, line: str) -> "Generator[None, None, None]":
        refusal = yield from self.attempt(line)
        assert not refusal, (line, refusal)

    def attempt(self, line: str) -> "Generator[None, None, str | None]":
        """Returns the table's refusal, if any."""
        return self._request(self._frames.COMMAND, line.encode())

    def acknowledge_all(self) -> "Generator[None, None, None]":
        assert self.table
        place = struct.pack(">II", self.table.journal.number, self.table.journal.position)
        refusal = yield from self._request(self._frames.ACKNOWLEDGE, place)
        assert not refusal, refusal

    def _watch_recovery(self, *parts: "Any") -> "Table":
        self.table = table = self._open_table(*parts)
        self.on_recovery()
        return table

    def _request(self, type_: int, payload: bytes) -> "Generator[None, None, str | None]":
        self._counter += 1
        sealed = yield from self._exchange(self._session.seal(type_, self._counter, payload))
        opened = self._session.open(sealed)
        assert opened
        refusal: str | None = json.loads(opened[2]).get("refused")
        return refusal

    def _exchange(self, message: bytes) -> "Generator[None, None, bytes]":
        cable = self.cable
        cable.to_host = b""
        cable.send(self._frames.frame(message))
        for _ in range(_MOST_PASSES):
            yield
            if cable.to_host.endswith(b"\n"):
                answer = self._frames.unframe(cable.to_host[1:-1])
                assert answer
                return answer
        raise OSError("the table does not answer")
