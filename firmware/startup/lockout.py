"""A table that cannot play: it says why, and gives its host whatever journal it can read."""

from firmware import const, faults
from firmware.board.clock import Clock
from firmware.board.reference import Board
from firmware.devices.dealer.display import Display, wrap
from firmware.faults import Locked
from firmware.journal.journal import Journal
from firmware.journal.storage import RING_ADDRESS
from firmware.link.console import Console
from firmware.link.diagnostics import report
from firmware.link.host_link import HostLink
from firmware.link.port import Port
from firmware.mac import Mac
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MAX_STRIP = const(90)
_PAUSE_SECONDS = const(2)


class _NoMemory:
    """In place of a dead FRAM, so that a host finds an empty journal and is told the cause."""

    size = RING_ADDRESS + 1

    def read(self, address: int, into: "bytearray | memoryview") -> None:
        raise OSError("no FRAM")

    def write(self, address: int, data: object) -> None:
        raise OSError("no FRAM")


class Lockout:
    """It changes nothing in the FRAM, and only a restart ends it."""

    def __init__(self, board: Board, clock: Clock, reason: Locked, led_timing: list[int]) -> None:
        self._board = board
        self._clock = clock
        self._reason = reason
        self._refusal = Refusal("locked", faults.title(reason.code), reason.detail)
        self._message = self._refusal.words
        self._display = Display(board.display)
        self._display.show(["TABLE LOCKED", faults.title(reason.code)] + wrap(reason.detail))
        self._ports = [Port(board.usb)]
        self._console = self._ports[0].console = Console(self._ports[0], self._answer)
        self._console.announce(iter(["", self._message]))
        self._link: HostLink | None = None
        self._second = 0
        # Markers from before a restart would claim a state that nobody now vouches for.
        for strip in board.strips([_MAX_STRIP] * 5, led_timing):
            strip.write()

    def serve(self, journal: Journal | None, key: Mac, hardware: "dict[str, Any]") -> None:
        if hardware["link"] != "usb":
            self._ports.append(Port(self._board.link_uart(hardware["baud"])))
        port = self._ports[-1]
        journal = journal or Journal(_NoMemory(), key)
        self._link = port.link = HostLink(port, key, journal, self._clock, self)

    def step(self) -> bool:
        clock = self._clock
        clock.tick()
        self._blink_code()
        if self._second != clock.seconds:
            self._second = clock.seconds
            self._display.each_second()
        busy = self._display.send_row() | self._console.print_next()
        if self._link:
            self._link.push()
        for port in self._ports:
            busy |= port.receive() | port.send()
        return busy

    def execute(self, line: bytes) -> Refusal | None:
        return self._refusal

    def condition(self) -> "dict[str, Any]":
        return {"program": None, "faults": 1 << self._reason.code, "locked": self._message}

    def view(self) -> "dict[str, Any] | None":
        return None

    def meters(self) -> dict[str, list[int]] | None:
        return None

    def _answer(self, line: bytes) -> "Iterator[str | None]":
        yield self._message
        if line.lower().split() == [b"selftest"]:
            yield from report("locked", self._reason.code, self._board, self._display)

    def _blink_code(self) -> None:
        """Flash the board's own LED once a second, as many times as the code, then pause."""
        code = self._reason.code
        counting = self._clock.seconds % (code + _PAUSE_SECONDS) < code
        self._board.status_led(counting and self._clock.quarter == 0)
