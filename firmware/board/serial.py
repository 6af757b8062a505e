"""The USB and UART serial lines, behind calls that never wait."""

import select
import sys

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from machine import UART, Pin
    from micropython import RingIO

_USB_BYTES_A_PASS = const(24)
_UART_BYTES_A_PASS = const(128)


class UsbSerial:
    def __init__(self, has_power: "Pin") -> None:
        self._has_power = has_power
        self._stalled = False
        stdin: Any = sys.stdin
        stdout: Any = sys.stdout
        self._in = stdin.buffer
        self._out = stdout.buffer
        self._readable = select.poll()
        self._readable.register(stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(stdout, select.POLLOUT)
        self._byte = bytearray(1)

    def read_byte(self) -> int:
        """The next byte, or -1. A longer read would wait until it was filled."""
        for event in self._readable.ipoll(0):
            if event[1] & select.POLLIN and self._in.readinto(self._byte):
                self._stalled = False
                return self._byte[0]
        return -1

    def send(self, outbox: "RingIO") -> bool:
        """Send some of the outbox, and return whether any went.

        "Writable" promises room for one byte. A longer write to a port that is open but unread
        waits for 500 ms. So does every write once the host has gone without closing the port,
        although it then looks writable. Nothing is written until that host is heard again.
        """
        if self._stalled or not self._has_power():
            # Dropped, since a console that waits to print reads nothing, and so would never wake.
            return bool(outbox.read(_USB_BYTES_A_PASS))
        sent = 0
        for _ in range(min(outbox.any(), _USB_BYTES_A_PASS)):
            before = sent
            for event in self._writable.ipoll(0):
                if event[1] == select.POLLOUT:
                    outbox.readinto(self._byte)
                    self._stalled = not self._out.write(self._byte)
                    sent += 1
            if sent == before or self._stalled:
                break
        return sent > 0


class UartSerial:
    def __init__(self, uart: "UART") -> None:
        self._uart = uart
        self._byte = bytearray(1)
        self._chunk = bytearray(_UART_BYTES_A_PASS)

    def read_byte(self) -> int:
        return self._byte[0] if self._uart.any() and self._uart.readinto(self._byte) else -1

    def send(self, outbox: "RingIO") -> bool:
        """A chunk fits the driver's buffer, so writing it to an idle UART returns at once."""
        if not outbox.any() or not self._uart.txdone():
            return False
        count = outbox.readinto(self._chunk)
        self._uart.write(memoryview(self._chunk)[:count])
        return True
