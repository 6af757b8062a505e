"""Starts the table and keeps it running."""

import gc
from time import sleep_ms

from firmware import bundle, const
from firmware.loading import load_module

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import WDT

    from firmware.controller import Controller
    from firmware.lockout import Lockout

_IDLE_MS = const(1)
# Collecting this often while modules load keeps the heap's free space in one piece.
_BOOT_GARBAGE_BYTES = const(32 * 1024)
# Loaded first, from the bottom up: a Pico's stack holds only about a dozen nested imports.
_FOUNDATIONS = ("games.game", "journal.journal", "table", "language")
# No object of a playing table comes from these, so their memory can be had back.
_ONLY_FOR_STARTING = (
    "startup", "boot_records", "installation", "assembly", "board", "pins", "paytables",
    "games.catalogue", "journal.creation", "journal.recovery",
)  # fmt: skip


def run() -> None:
    """Returns after a crash, for the caller to reset the board. Raises if it cannot even start."""
    started = [start()]
    try:
        # Not kept in a name, so that a crash frees the table's memory for its own report.
        _loop(*started.pop())
    except Exception as error:
        gc.collect()
        bundle.mount()
        load_module("firmware.startup").record_crash(error)


def start() -> "tuple[Controller | Lockout, WDT]":
    """After this, a deployed table can import nothing more."""
    gc.threshold(_BOOT_GARBAGE_BYTES)
    for name in _FOUNDATIONS:
        load_module("firmware." + name)
    started: tuple[Controller | Lockout, WDT] = load_module("firmware.startup").start()
    bundle.unmount(_ONLY_FOR_STARTING)
    gc.threshold(-1)
    return started


def _loop(running: "Controller | Lockout", watchdog: "WDT") -> None:
    gc.collect()
    while True:
        watchdog.feed()
        sleep_ms(0 if running.step() else _IDLE_MS)
