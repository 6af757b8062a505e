"""Stands in for `sys` and `select`, so that the firmware's streams pass through the USB cable."""

import select
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from host_tools.simulator.rig.processor import Processor

_WRITABLE = ((None, select.POLLOUT),)


class _Stream:
    def __init__(self, rig: "Processor", real: "Any", event: int) -> None:
        self.buffer = self
        self.readinto = real.buffer.readinto
        self._rig = rig
        self._real = real.buffer
        self._event = event
        self._ready = select.poll()
        self._ready.register(real, event)

    def ipoll(self, timeout: int) -> "Iterable[tuple[Any, int]]":
        if self._rig.bench.usb.is_heard():
            return self._ready.ipoll(timeout)
        if self._event == select.POLLOUT:
            return _WRITABLE
        while self._ready.poll(0) and self._real.read(1):
            pass  # nothing that the host sends arrives
        return ()

    def write(self, data: bytearray) -> int:
        usb = self._rig.bench.usb
        if waited := usb.wait_ms(len(data)):
            self._rig.stall(waited)
            return 0
        return int(self._real.write(data)) if usb.is_heard() else len(data)


class FakeSys:
    def __init__(self, rig: "Processor") -> None:
        self.stdin = _Stream(rig, sys.stdin, select.POLLIN)
        self.stdout = _Stream(rig, sys.stdout, select.POLLOUT)

    def __getattr__(self, name: str) -> "Any":
        return getattr(sys, name)


class FakeSelect:
    POLLIN = select.POLLIN
    POLLOUT = select.POLLOUT

    class poll:
        def register(self, stream: _Stream, event: int) -> None:
            self.ipoll = stream.ipoll
