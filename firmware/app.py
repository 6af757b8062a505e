"""Starts the table and keeps it running."""

import gc
import sys
from time import sleep_ms

from firmware import const
from firmware.faults import Restart
from firmware.startup.file_names import BOOT_ONLY
from firmware.table.unloading import unload

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import WDT

    from firmware.startup.lockout import Lockout
    from firmware.table.controller import Controller

_PARTS = ("firmware.devices", "firmware.link")
_IDLE_MS = const(1)
# Collecting this often while modules load keeps the heap's free space in one piece.
_BOOT_GARBAGE_BYTES = const(24 * 1024)
_TIGHT_BYTES = const(40 * 1024)
_ROOM_BYTES = const(8 * 1024)


def run() -> None:
    """Returns when the caller must reset the board. Raises if it cannot even start."""
    started = [start()]
    unload(BOOT_ONLY)  # a large table needs their 7 KB
    try:
        # Not kept in a name, so that a crash frees the table's memory for its own report.
        _loop(*started.pop())
    except Restart:
        pass
    except Exception as error:
        # The report rebuilds the ledger, whose blocks need long gaps in the heap.
        unload(name for name in sys.modules if name.startswith(_PARTS))
        gc.collect()
        from firmware.startup.crash import record_crash

        record_crash(error)


def start() -> "tuple[Controller | Lockout, WDT]":
    from firmware.startup.installation import is_practice, program_digest

    # Held until play, whose objects then find room at once. Otherwise each would search past all
    # the code for a gap, as the allocator starts from the bottom of the heap.
    room = [bytearray(_ROOM_BYTES)]
    # Now, as hashing makes much garbage, which costs little while the heap is empty.
    digest = "" if is_practice() else program_digest()
    gc.collect()
    gc.threshold(_BOOT_GARBAGE_BYTES)
    # From the bottom up, as a Pico's stack holds only about a dozen nested imports.
    import firmware.ledger.ledger
    import firmware.table.table  # noqa: F401
    from firmware.startup import self_test

    started = self_test.start(digest, room.clear)
    gc.threshold(-1)
    room.clear()
    return started


def _loop(running: "Controller | Lockout", watchdog: "WDT") -> None:
    gc.collect()
    # In a tight heap, what outlived garbage in the last long gaps would cut them up. Collecting
    # early prevents that, but may fall within a roll.
    if gc.mem_free() < _TIGHT_BYTES:
        gc.threshold(gc.mem_free() // 3)
    while True:
        watchdog.feed()
        sleep_ms(0 if running.step() else _IDLE_MS)
