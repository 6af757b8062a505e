"""The self-test: from flash and FRAM to a table that plays, or one that says why it cannot."""

import gc

from firmware import const, faults
from firmware.board.clock import Clock
from firmware.board.mb85rs import FramFaulty, FramMissing
from firmware.board.reference import Board
from firmware.devices.lamps.strips import USUAL_TIMING
from firmware.faults import Locked
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.startup.file_names import RECOVERY_ONLY
from firmware.startup.installation import Installation, is_practice
from firmware.table.table import Table
from firmware.table.unloading import unload

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import WDT

    from firmware.startup.lockout import Lockout
    from firmware.table.controller import Controller

# With more, the table's parts need that room, or the heap is left with no gap for a host's reply.
_MOST_WAGERS_WITH_ROOM = const(3)


def start(digest: str, free_room: "Callable[[], None]") -> "tuple[Controller | Lockout, WDT]":
    """`free_room` gives up the heap that is kept to make play quick."""
    board = Board()
    if is_practice():
        # Before the watchdog, as a `mip` install must compile all of it.
        import firmware.startup.practice  # noqa: F401
    watchdog = board.start_watchdog()
    return _open(board, digest, free_room), watchdog


def _open(board: Board, digest: str, free_room: "Callable[[], None]") -> "Controller | Lockout":
    """Whatever stops one start would stop the next, so it locks the table."""
    clock = Clock()
    installation = journal = None
    led_timing = list(USUAL_TIMING)  # until the settings are known to be sound
    try:
        if is_practice():
            from firmware.startup.practice import start_practice

            return start_practice(board, clock)
        installation = Installation(digest)
        led_timing = installation.hardware["led_timing"]
        fram = board.fram()
        journal = Journal(fram, installation.key)
        table = open_table(journal, Checkpoints(fram, installation.key), clock)
        _record_start(board, table, installation)
        journal.generator.count_boot(fram)
        if len(table.ledger.game.wagers) > _MOST_WAGERS_WITH_ROOM:
            free_room()
        del installation.config  # the ledger has its own, and a large one takes 10 KB
        unload(RECOVERY_ONLY)
        gc.collect()
        # Only now, as a change of configuration needs room for two ledgers.
        from firmware.startup.assembly import assemble

        return assemble(board, table, installation.hardware, installation.key)
    except Exception as error:
        from firmware.startup.lockout import Lockout

        lockout = Lockout(board, clock, _as_locked(error), led_timing)
        if installation:
            lockout.serve(journal, installation.key, installation.hardware)
        return lockout


def open_table(journal: Journal, copies: Checkpoints, clock: Clock) -> Table:
    from firmware.journal.recovery import recover

    return Table(recover(journal, copies), journal, copies, clock)


def _record_start(board: Board, table: Table, installation: Installation) -> None:
    from firmware.startup.boot_records import check_crash_loop, record_boot

    by_watchdog = board.reset_by_watchdog()
    record_boot(table, installation, by_watchdog)
    check_crash_loop(table, released=not by_watchdog and not board.key_switch())


def _as_locked(error: Exception) -> Locked:
    if isinstance(error, Locked):
        return error
    if isinstance(error, FramMissing):
        return Locked(faults.FRAM_MISSING, str(error))
    if isinstance(error, FramFaulty):
        return Locked(faults.FRAM_FAULTY, str(error))
    return Locked(faults.START_FAILED, repr(error))
