"""Slow chores, done at quiet moments so that they never delay a roll."""

import gc

from firmware import commands, const
from firmware.board.clock import Timer
from firmware.ledger.ledger import CRASHES
from firmware.table.table import Table

_QUIET_MS = const(300)
# A checkpoint after this many records keeps a boot's replay short,
_CHECKPOINT_RECORDS = const(48)
# and one after this many is made even if the table is never quiet.
_MOST_RECORDS = const(128)
# A table at rest has nothing to replay, so a new program need not agree with the old one's rolls.
_REST_SECONDS = const(30)
# Acknowledged space is freed by checkpoints. Smaller gains can wait for the next one.
_WORTH_FREEING_BYTES = const(8192)
# After running for this long, earlier crashes no longer count toward a crash loop.
_STEADY_SECONDS = const(600)


class Housekeeping:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._quiet = Timer(table.clock)
        self._number = -1
        self._last_record_at = 0

    def poll(self) -> None:
        table = self._table
        if table.journal.number != self._number:
            self._number = table.journal.number
            self._last_record_at = table.clock.seconds
            self._quiet.start(_QUIET_MS)
            if self._unsaved() >= _MOST_RECORDS:
                self._save()
            table.check_room()
        elif self._quiet.fired():
            if self._unsaved() >= _CHECKPOINT_RECORDS:
                self._save()
            gc.collect()

    def each_second(self) -> None:
        table = self._table
        if table.ledger.status[CRASHES] and table.clock.seconds >= _STEADY_SECONDS:
            table.note(commands.STEADY)
        resting = table.clock.seconds - self._last_record_at >= _REST_SECONDS
        if self._worth_freeing() or (resting and self._unsaved()):
            self._save()

    def _worth_freeing(self) -> bool:
        journal = self._table.journal
        return journal.ring.distance(journal.tail, journal.acked_position) >= _WORTH_FREEING_BYTES

    def _unsaved(self) -> int:
        return self._table.journal.number - self._table.checkpoints.copies[-1].number

    def _save(self) -> None:
        self._table.checkpoint()
        self._table.check_room()
