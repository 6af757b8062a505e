"""A serial port or a pyserial URL, as a Line."""

import os
import select
import time
from collections.abc import Callable
from types import TracebackType
from typing import Self

import serial

from host_tools.errors import UserError
from host_tools.link.client import LinkLost

MAX_PORTS = 250
_MOST_FILES = 8192  # pyserial takes five a port, and a process usually starts with 1,024
_WRITE_SECONDS = 2
_READ_BYTES = 4096
_NAP_SECONDS = 0.01


class PortFailed(LinkLost):
    """An open port has failed. What next has its name may be another device."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"The port failed: {error}.")


class PortBusy(LinkLost):
    pass


class SerialLine:
    def __init__(self, port: str, baud: int = 115_200) -> None:
        """Raises LinkLost if the port is not there now, and UserError if it never can be."""
        self._clock = steady_clock()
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
            kind = PortBusy if isinstance(error.__context__, BlockingIOError) else LinkLost
            raise kind(f"Cannot open the port {port}: {_cause(error)}.") from None
        self.port = _resolved(str(self._serial.port))
        # pyserial waits with select(), which fails past descriptor 1023: at about 200 devices.
        is_device = os.name == "posix" and type(self._serial) is serial.Serial
        self._device = self._serial.fileno() if is_device else None

    @staticmethod
    def check(port: str) -> None:
        """Raises UserError for a kind of URL that pyserial does not have. Opens nothing."""
        real_port(port)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._serial.close()

    def now(self) -> float:
        return self._clock()

    def write(self, data: bytes) -> None:
        try:
            if self._device is None:
                self._serial.write(data)
            while self._device is not None and data:
                if not _is_ready(self._device, select.POLLOUT, _WRITE_SECONDS):
                    raise OSError("it takes no more")
                data = data[os.write(self._device, data) :]
        except OSError as error:
            raise PortFailed(error) from None

    def read(self, timeout: float) -> bytes:
        try:
            return self._read_url(timeout) if self._device is None else _read(self._device, timeout)
        except OSError as error:
            raise PortFailed(error) from None

    def _read_url(self, timeout: float) -> bytes:
        self._wait(timeout)
        data = b""
        while len(data) < _READ_BYTES and (more := self._serial.read(_READ_BYTES)):
            data += more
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


def real_port(port: str) -> str:
    """The one name for all of a port's names, as `SerialLine.port` gives it. Opens nothing."""
    try:
        return _resolved(str(serial.serial_for_url(port, do_not_open=True).port))
    except ValueError as error:
        raise UserError(f"Cannot use the port {port}: {error}.") from None
    except OSError:
        return port  # a search such as hwgrep:// may find its port later


def _resolved(port: str) -> str:
    return port if "://" in port or os.name != "posix" else os.path.realpath(port)


def checked_ports(ports: list[str]) -> list[str]:
    """Each port once. Raises UserError for too many, or for one that can never open."""
    ports = list(dict.fromkeys(ports))
    if len(ports) > MAX_PORTS:
        raise UserError(f"One sync serves at most {MAX_PORTS} ports. Several may share a database.")
    for port in ports:
        SerialLine.check(port)
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(_MOST_FILES, hard if hard >= 0 else _MOST_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return ports


def _read(device: int, timeout: float) -> bytes:
    if not _is_ready(device, select.POLLIN, timeout):
        return b""
    if data := os.read(device, _READ_BYTES):
        return data
    raise OSError("the device has gone")


def _is_ready(device: int, event: int, timeout: float) -> bool:
    poll = select.poll()
    poll.register(device, event)
    return bool(poll.poll(timeout * 1000))


def _cause(error: OSError) -> str:
    """The system's own words, which pyserial wraps in the port's name twice over."""
    inner = error.__context__
    if isinstance(inner, BlockingIOError):
        return "another program is using it"
    return inner.strerror if isinstance(inner, OSError) and inner.strerror else str(error)


def steady_clock() -> Callable[[], float]:
    """It runs slow by LAMMER_PATIENCE, to wait longer on a slow network or an emulator."""
    text = os.environ.get("LAMMER_PATIENCE", "1")
    if not text.isdecimal() or not 1 <= int(text) <= 1000:
        raise UserError(f"LAMMER_PATIENCE is a whole number from 1 to 1000, not {text!r}.")
    return lambda: time.monotonic() / int(text)
