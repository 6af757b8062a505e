"""A serial port or a pyserial URL, as a Line."""

import time
from types import TracebackType
from typing import Self

import serial

from host_tools.errors import UserError
from host_tools.link.client import LinkLost

_WRITE_SECONDS = 2


class SerialLine:
    def __init__(self, port: str, baud: int = 115_200) -> None:
        """Raises LinkLost if the port is not there now, and UserError if it never can be."""
        try:
            self._serial = serial.serial_for_url(
                port, baudrate=baud, write_timeout=_WRITE_SECONDS, exclusive=True
            )
        except ValueError as error:
            raise UserError(f"Cannot use the port {port}: {error}.") from None
        except OSError as error:
            raise LinkLost(f"Cannot open the port {port}: {error}.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._serial.close()

    def now(self) -> float:
        return time.monotonic()

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except OSError as error:
            raise LinkLost(f"The port failed: {error}.") from None

    def read(self, timeout: float) -> bytes:
        try:
            if self._serial.timeout != timeout:
                self._serial.timeout = timeout
            data = self._serial.read(1)
            while data and len(data) < 4096 and (waiting := self._serial.in_waiting):
                data += self._serial.read(waiting)
        except OSError as error:
            raise LinkLost(f"The port failed: {error}.") from None
        return data
