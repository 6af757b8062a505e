"""Rebuilds the ledger after a restart: the latest sound checkpoint, then every record after it."""

import json

from firmware import commands, faults
from firmware.commands import Command
from firmware.faults import Locked
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.records import Record
from firmware.ledger.ledger import Ledger
from firmware.outcomes import MOVE


def recover(journal: Journal, checkpoints: Checkpoints) -> Ledger:
    """Raises Locked rather than return a state that may lack something that was shown."""
    bookmark = journal.bookmark.load()
    if not checkpoints.copies:
        if bookmark and journal.ends_at(*bookmark):
            journal.skip_to(*bookmark)
            raise Locked(faults.JOURNAL_DAMAGED, "both checkpoints are damaged")
        if checkpoints.any_trace:
            raise Locked(faults.JOURNAL_DAMAGED, "no checkpoint matches this table's key")
        raise Locked(faults.NO_JOURNAL, "the FRAM holds no journal")
    try:
        ledger = _replay(journal, checkpoints.load(journal))
        if bookmark is None:
            raise ValueError("both copies of its bookmark are damaged")
        if bookmark[0] > journal.number:
            raise ValueError(f"record {journal.number + 1} is damaged")
    except ValueError as error:
        if bookmark and bookmark[0] > journal.number:
            journal.skip_to(*bookmark)
        raise Locked(faults.JOURNAL_DAMAGED, str(error))
    if bookmark[0] < journal.number:
        journal.bookmark.store(journal.number, journal.position)
    return ledger


def _replay(journal: Journal, ledger: Ledger) -> Ledger:
    command = Command()
    while True:
        position = journal.position
        record = journal.recover_next()
        if record is None:
            return ledger
        if record.kind == commands.CONFIG:
            ledger = ledger.reconfigured(json.loads(record.text.decode()), record.version > 1)
            continue
        _fill(command, record)
        if not _replays(ledger, command, record, journal.number, position):
            raise ValueError(f"record {journal.number} does not replay as it was played")


def _replays(ledger: Ledger, command: Command, record: Record, number: int, position: int) -> bool:
    if record.version == 1:
        from firmware.journal.upgrade import replays

        return replays(ledger, command, record, number, position)
    moves = [(MOVE, slot, way, cents, 0, 0) for way, slot, cents in record.moves]
    return (
        not ledger.refusal(command)
        and ledger.apply(command, number, position).rows() == record.outcomes + moves
        # A hand-over's amount is worked out again, into the command.
        and command.fields[: len(record.fields)] == record.fields
    )


def _fill(command: Command, record: Record) -> None:
    command.set(record.kind, record.source)
    command.fields[: len(record.fields)] = record.fields
    command.text = record.text
