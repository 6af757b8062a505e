"""A terminal device that stands for a simulated table's USB port, and a link that names it."""

import os
import select
import threading
import tty
from contextlib import suppress
from pathlib import Path

from host_tools.errors import UserError
from host_tools.simulator.process import Wire

_NAP_SECONDS = 0.02
_READ_BYTES = 4096


class UsbPort:
    """Like a board's, it is there only while the table has power and its cable is in."""

    def __init__(self, link: Path, wire: Wire) -> None:
        self._link = link
        self._wire = wire
        self._device = ""
        self._gone = threading.Event()
        self._relay: threading.Thread | None = None

    def set_present(self, present: bool) -> None:
        if present and not self._relay:
            self._appear()
        elif self._relay and not present:
            # First, as the system may give the device's name to another terminal.
            with suppress(OSError):
                if os.readlink(self._link) == self._device:
                    self._link.unlink()
            self._gone.set()
            self._relay.join()
            self._relay = None

    def close(self) -> None:
        self.set_present(False)

    def _appear(self) -> None:
        clear_link(self._link)
        ours, theirs = os.openpty()
        tty.setraw(theirs)
        self._device = os.ttyname(theirs)
        os.close(theirs)
        os.set_blocking(ours, False)
        self._wire.read()  # what the table said to no cable
        self._gone.clear()
        self._relay = threading.Thread(target=self._carry, args=(ours,), daemon=True)
        self._relay.start()
        try:
            self._link.symlink_to(self._device)
        except OSError as error:
            raise UserError(f"Cannot make the link {self._link}: {error.strerror}.") from None

    def _carry(self, device: int) -> None:
        """Each side is read only once the other has taken the last bytes, so none is lost."""
        wire = self._wire
        to_table = to_host = b""
        while not self._gone.is_set():
            waiting_for = ([] if to_table else [device]) + ([] if to_host else [wire.fileno()])
            select.select(waiting_for, [device] if to_host else [], [], _NAP_SECONDS)
            typed = b"" if to_table else _read(device)
            if typed is None:
                # What a board sends while nobody has its port open is lost.
                to_host = b""
                wire.read()
                self._gone.wait(_NAP_SECONDS)
                continue
            if to_table := to_table or typed:
                to_table = to_table[wire.write(to_table) :]
            if to_host := to_host or wire.read():
                with suppress(OSError):
                    to_host = to_host[os.write(device, to_host) :]
        os.close(device)


def _read(device: int) -> bytes | None:
    """None while nobody has the port open."""
    try:
        return os.read(device, _READ_BYTES) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def clear_link(link: Path) -> None:
    """Remove a link that a killed simulator left. Raises UserError if anything else is there."""
    if link.is_symlink() and (not link.exists() or _names_a_later_terminal(link)):
        link.unlink()
    elif os.path.lexists(link):
        raise UserError(
            f"{link} exists, and may be another simulator's port. Give --serial another name."
        )


def _names_a_later_terminal(link: Path) -> bool:
    """The system reuses a pseudo-terminal's name, so a stale link need not dangle."""
    is_pseudo = os.readlink(link).startswith(("/dev/pts/", "/dev/ttys"))
    return is_pseudo and link.stat().st_ctime_ns > link.lstat().st_mtime_ns
