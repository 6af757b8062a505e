"""Starts the table and keeps it running."""

import gc
import io
import sys
from time import sleep_ms

from firmware import commands, faults, startup
from firmware.board import Board
from firmware.clock import Clock
from firmware.controller import Controller
from firmware.drivers.mb85rs import FramFaulty
from firmware.faults import Locked
from firmware.installation import Installation
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.lockout import Lockout

_IDLE_MS = 2
_TRACEBACK_CHARACTERS = 600


def run() -> None:
    """Returns only by raising, after which the caller must reset the board."""
    board = Board()
    watchdog = board.start_watchdog()
    running = start(board)
    gc.collect()
    try:
        while True:
            watchdog.feed()
            sleep_ms(0 if running.step() else _IDLE_MS)
    except Exception as error:
        running = None  # type: ignore[assignment]
        _record_crash(board, error)
        raise


def start(board: Board) -> "Controller | Lockout":
    clock = Clock()
    journal = None
    try:
        installation = Installation()
        fram = startup.open_fram(board)
        journal = Journal(fram, installation.key)
        table = startup.open_table(journal, Checkpoints(fram, installation.key), clock)
        startup.record_boot(table, installation, board.reset_by_watchdog())
        try:
            return Controller(board, table, installation.hardware, installation.key)
        except (ValueError, KeyError) as error:
            raise Locked(faults.CONFIGURATION, str(error))
    except (Locked, FramFaulty) as error:
        from firmware.lockout import Lockout

        # Cells that the self-test cannot reach may fail at the first write to them.
        reason = error if isinstance(error, Locked) else Locked(faults.FRAM_FAULTY, str(error))
        lockout = Lockout(board, clock, reason)
        if journal and journal.number:
            lockout.serve(journal, installation.key, installation.hardware)
        return lockout


def _record_crash(board: Board, error: Exception) -> None:
    """The ledger in RAM may be half changed, so the note goes onto one rebuilt from the FRAM."""
    text = io.StringIO()
    sys.print_exception(error, text)
    gc.collect()
    key = Installation().key
    fram = board.fram()
    table = startup.open_table(Journal(fram, key), Checkpoints(fram, key), Clock())
    table.note_text(commands.CRASH, text.getvalue()[-_TRACEBACK_CHARACTERS:])
