"""The MicroPython process behind a simulated table, and the pipes to it."""

import json
import os
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

from host_tools.errors import UserError
from host_tools.unix_port.running import micropython_command, micropython_environment

_LAUNCH = Path(__file__).parent / "rig" / "launch.py"


class Wire:
    """A serial line as two pipes, neither of which ever makes the host wait."""

    def __init__(self) -> None:
        self.table_in, self._to_table = os.pipe()
        self._from_table, self.table_out = os.pipe()
        os.set_blocking(self._to_table, False)
        os.set_blocking(self._from_table, False)

    def fileno(self) -> int:
        return self._from_table

    def write(self, data: bytes) -> int:
        try:
            return os.write(self._to_table, data)
        except BlockingIOError:
            return 0

    def read(self) -> bytes:
        try:
            return os.read(self._from_table, 1 << 16)
        except BlockingIOError:
            return b""

    def close(self) -> None:
        for descriptor in (self.table_in, self._to_table, self._from_table, self.table_out):
            os.close(descriptor)


class RigProcess:
    def __init__(self, micropython: Path, folder: Path, real_time: bool, usb: int | None) -> None:
        """`usb` is a file descriptor, such as a pty's, to use in place of the USB wire."""
        self.usb = Wire()
        self.uart = Wire()
        self.elapsed_ms = 0
        self._lock = threading.Lock()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the process
        orders_in, orders_out = os.pipe()
        answers_in, answers_out = os.pipe()
        passed = (orders_in, answers_out, self.uart.table_in, self.uart.table_out)
        time = "real" if real_time else "simulated"
        self._process = subprocess.Popen(
            micropython_command(micropython, _LAUNCH, folder, time, *passed),
            stdin=self.usb.table_in if usb is None else usb,
            stdout=self.usb.table_out if usb is None else usb,
            stderr=self._errors,
            pass_fds=passed,
            env=micropython_environment(),
            start_new_session=True,  # Ctrl-C is for the host; the table ends when its orders do
        )
        os.close(orders_in)
        os.close(answers_out)
        self._orders = os.fdopen(orders_out, "wb", buffering=0)
        self._answers = os.fdopen(answers_in, "rb")

    def order(self, action: str, *arguments: object) -> Any:
        with self._lock:
            try:
                self._orders.write(json.dumps({"do": action, "with": arguments}).encode() + b"\n")
                line = self._answers.readline()
            except BrokenPipeError:
                line = b""
        if not line:
            self._errors.seek(0)
            cause = self._errors.read().decode(errors="replace").strip() or "it gave no cause"
            raise UserError(f"The simulator's MicroPython stopped: {cause}")
        self.elapsed_ms, answer = json.loads(line)
        return answer

    def close(self) -> None:
        """To the table this is a power cut."""
        if self._orders.closed:
            return
        self._process.kill()
        self._process.wait()
        for closable in (self._orders, self._answers, self._errors, self.usb, self.uart):
            closable.close()
