"""Journals a crash. Apart from the start-up, so as to load no more than that takes."""

import gc
import io
import sys

from firmware import commands, const
from firmware.board.clock import Clock
from firmware.board.reference import Board
from firmware.faults import Locked
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.recovery import recover
from firmware.startup.installation import is_practice, read_key
from firmware.table.table import Table

_TRACEBACK_CHARACTERS = const(600)


def record_crash(error: Exception) -> None:
    """The ledger in RAM may be half changed, so the note goes onto one rebuilt from the FRAM."""
    board = Board()
    if is_practice():
        return
    text = io.StringIO()
    sys.print_exception(error, text)
    gc.collect()
    try:
        key = read_key()
        fram = board.fram()
        journal, copies = Journal(fram, key), Checkpoints(fram, key)
        table = Table(recover(journal, copies), journal, copies, Clock())
        table.note_text(commands.CRASH, text.getvalue()[-_TRACEBACK_CHARACTERS:])
    except (Locked, OSError):
        pass  # the next boot's self-test meets the same fault, and names it
