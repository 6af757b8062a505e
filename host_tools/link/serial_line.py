"""A serial port or a pyserial URL, as a Line."""

import os
import select
import time
from types import TracebackType
from typing import Self

import serial

from host_tools.errors import UserError
from host_tools.link.client import LinkLost

# Each takes eight file descriptors, and pyserial can wait only on the first 1,024.
MAX_PORTS = 100
_WRITE_SECONDS = 2
_READ_BYTES = 4096
_NAP_SECONDS = 0.01


class SerialLine:
    def __init__(self, port: str, baud: int = 115_200) -> None:
        """Raises LinkLost if the port is not there now, and UserError if it never can be."""
        self._patience = _patience()
        # pyserial's RFC 2217 client refuses a write timeout, and has one of its own.
        write_timeout = None if port.lower().startswith("rfc2217:") else _WRITE_SECONDS
        try:
            # Reads never wait, because changing their timeout sets the whole port up again.
            self._serial = serial.serial_for_url(
                port, baudrate=baud, timeout=0, write_timeout=write_timeout, exclusive=True
            )
        except ValueError as error:
            raise UserError(f"Cannot use the port {port}: {error}.") from None
        except OSError as error:
            raise LinkLost(f"Cannot open the port {port}: {_cause(error)}.") from None

    @staticmethod
    def check(port: str) -> None:
        """Raises UserError for a kind of URL that pyserial does not have. Opens nothing."""
        try:
            serial.serial_for_url(port, do_not_open=True)
        except ValueError as error:
            raise UserError(f"Cannot use the port {port}: {error}.") from None
        except OSError:
            pass  # a search such as hwgrep:// may find its port later

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._serial.close()

    def now(self) -> float:
        return time.monotonic() / self._patience

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except OSError as error:
            raise LinkLost(f"The port failed: {error}.") from None

    def read(self, timeout: float) -> bytes:
        try:
            self._wait(timeout)
            data = b""
            while len(data) < _READ_BYTES and (more := self._serial.read(_READ_BYTES)):
                data += more
        except OSError as error:
            raise LinkLost(f"The port failed: {error}.") from None
        return data

    def _wait(self, timeout: float) -> None:
        try:
            descriptor = self._serial.fileno()
        except OSError:
            # Windows ports and most kinds of URL have nothing to wait on.
            deadline = self.now() + timeout
            while not self._serial.in_waiting and self.now() < deadline:
                time.sleep(_NAP_SECONDS)
        else:
            select.select([descriptor], [], [], timeout)


def checked_ports(ports: list[str]) -> list[str]:
    """Each port once. Raises UserError for too many, or for one that can never open."""
    ports = list(dict.fromkeys(ports))
    if len(ports) > MAX_PORTS:
        raise UserError(f"One sync serves at most {MAX_PORTS} ports. Several may share a database.")
    for port in ports:
        SerialLine.check(port)
    return ports


def _cause(error: OSError) -> str:
    """The system's own words, which pyserial wraps in the port's name twice over."""
    inner = error.__context__
    if isinstance(inner, BlockingIOError):
        return "another program is using it"
    return inner.strerror if isinstance(inner, OSError) and inner.strerror else str(error)


def _patience() -> int:
    """How many times longer than usual to wait for a table, on a slow network or an emulator."""
    text = os.environ.get("LAMMER_PATIENCE", "1")
    if not text.isdecimal() or not 1 <= int(text) <= 1000:
        raise UserError(f"LAMMER_PATIENCE is a whole number from 1 to 1000, not {text!r}.")
    return int(text)
