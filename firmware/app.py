"""Starts the table and keeps it running."""

import gc
from time import sleep_ms

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from machine import WDT

    from firmware.controller import Controller
    from firmware.lockout import Lockout

_IDLE_MS = const(1)
# Collecting this often while modules load keeps the heap's free space in one piece.
_BOOT_GARBAGE_BYTES = const(32 * 1024)
# Loaded first, from the bottom up: a Pico's stack holds only about a dozen nested imports.
_FOUNDATIONS = ("games.game", "journal.journal", "table", "language")


def run() -> None:
    """Returns after a crash, for the caller to reset the board. Raises if it cannot even start."""
    started = [start()]
    try:
        # Not kept in a name, so that a crash frees the table's memory for its own report.
        _loop(*started.pop())
    except Exception as error:
        gc.collect()
        _load("firmware.crash").record_crash(error)


def start() -> "tuple[Controller | Lockout, WDT]":
    """After this, a deployed table has only the code that play can reach."""
    from firmware import bundle

    started: tuple[Controller | Lockout, WDT] = _load("firmware.startup").start()
    bundle.free_start_up_code()
    gc.threshold(-1)
    return started


def _load(module: str) -> "Any":
    gc.threshold(_BOOT_GARBAGE_BYTES)
    # Imported here, as a name of this module would keep them in memory.
    from firmware import bundle

    bundle.mount()
    from firmware.loading import load_module

    for name in _FOUNDATIONS:
        load_module("firmware." + name)
    return load_module(module)


def _loop(running: "Controller | Lockout", watchdog: "WDT") -> None:
    gc.collect()
    while True:
        watchdog.feed()
        sleep_ms(0 if running.step() else _IDLE_MS)
