"""The Unix socket at which a sync shares a port: where it is, and who may open it."""

import hashlib
import logging
import os
import shutil
import socket
import stat
from contextlib import suppress
from pathlib import Path
from typing import Self

from host_tools.link.client import LinkLost
from host_tools.link.serial_line import steady_clock

# After the table's name: the byte that takes a console, and the one before the sync's last words.
TAKEN = b"\x06"
FAREWELL = b"\x04"
HAS_SOCKETS = os.name == "posix"
SERVICE_FOLDER = Path("/run/lammer")

_URL_GROUP = "dialout"
_GREETING_SECONDS = 30
_SILENT_SECONDS = 3
_READ_BYTES = 1 << 16


class Listener:
    def __init__(self, port: str) -> None:
        """Raises OSError. The caller holds the port, so any socket there is a dead sync's."""
        folder = SERVICE_FOLDER
        if not os.access(folder, os.W_OK):
            folder = _own_folder()
            folder.mkdir(0o700, exist_ok=True)
            if not _is_private(folder):
                raise PermissionError(f"{folder} is not this user's alone")
        self._path = folder / _name(port)
        self._path.unlink(missing_ok=True)
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            self._socket.bind(str(self._path))
            _give_rights(self._path, port)
            self._socket.listen()  # nobody gets in before this
        except OSError:
            self.close()
            raise
        self._socket.setblocking(False)

    def accept(self) -> socket.socket | None:
        try:
            return self._socket.accept()[0]
        except OSError:
            return None

    def close(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self._socket.close()


class RelayedLine:
    """A console's Line to a table, through the sync that holds its port."""

    def __init__(self, connection: socket.socket, port: str) -> None:
        self.now = steady_clock()
        self.table_name = ""  # if the sync knows it, once it has answered, even with a refusal
        self._port = port
        self._socket = connection
        self._farewell: bytes | None = None

    @classmethod
    def find(cls, port: str) -> Self | None:
        """None if no sync shares this port, which is a `real_port`."""
        if not HAS_SOCKETS:
            return None
        for folder in [SERVICE_FOLDER, *filter(_is_private, [_own_folder()])]:
            connection = socket.socket(socket.AF_UNIX)
            connection.settimeout(_GREETING_SECONDS)
            try:
                connection.connect(str(folder / _name(port)))
                return cls(connection, port)
            except OSError as error:
                connection.close()
                if not isinstance(error, FileNotFoundError | ConnectionRefusedError):
                    cause = error.strerror or error
                    raise LinkLost(f"Cannot reach the sync of {port}: {cause}.") from None
        return None

    def __enter__(self) -> Self:
        if not self._is_taken_within(_SILENT_SECONDS):
            logging.getLogger(__name__).warning(
                "Waiting up to %d s for the sync that holds %s. It may be busy or suspended.",
                _GREETING_SECONDS,
                self._port,
            )
            if not self._is_taken_within(_GREETING_SECONDS - _SILENT_SECONDS):
                raise LinkLost("The sync that holds this port does not answer.")
        return self

    def _is_taken_within(self, seconds: float) -> bool:
        deadline, taken = self.now() + seconds, b""
        while not taken and self.now() < deadline:
            name, taken, _ = self.read(1).partition(TAKEN)
            self.table_name += name.decode(errors="replace")
        return bool(taken)

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def write(self, data: bytes) -> None:
        with suppress(OSError):  # the next read says why
            self._socket.sendall(data)

    def read(self, timeout: float) -> bytes:
        self._socket.settimeout(timeout)
        try:
            data = self._socket.recv(_READ_BYTES)
        except (TimeoutError, BlockingIOError):
            return b""
        except OSError:
            data = b""
        if not data:
            raise LinkLost((self._farewell or b"The sync has gone.").decode(errors="replace"))
        data, is_last, words = data.partition(FAREWELL)
        self._farewell = words if is_last else None
        return data


def _name(port: str) -> str:
    """A socket's path holds only about a hundred bytes."""
    return hashlib.sha256(os.fsencode(port)).hexdigest()[:16] + ".console"


def _own_folder() -> Path:
    # Not from the environment, which differs between a login, cron and sudo.
    return Path(f"/tmp/lammer-{os.geteuid()}")


def _is_private(folder: Path) -> bool:
    try:
        found = folder.lstat()
    except OSError:
        return False
    return found.st_uid == os.geteuid() and found.st_mode == stat.S_IFDIR | 0o700


def _give_rights(path: Path, port: str) -> None:
    """The device's group, and everyone, get in only if they may read and write the device."""
    device = None if "://" in port else os.stat(port)
    allowed = device.st_mode if device else 0o660
    mode = next((each for each in (0o666, 0o660) if allowed & each == each), 0o600)
    try:
        shutil.chown(path, group=device.st_gid if device else _URL_GROUP)
    except (OSError, LookupError):
        mode = 0o600 if mode == 0o660 else mode  # this user is not in that group
    path.chmod(mode)
