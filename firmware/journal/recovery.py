"""Rebuilds the ledger after a restart: the latest sound checkpoint, then every record after it."""

import json

from firmware import commands, faults
from firmware.commands import Command
from firmware.faults import Locked
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.records import Record
from firmware.ledger.ledger import Ledger


def recover(journal: Journal, checkpoints: Checkpoints) -> Ledger:
    """Raises Locked rather than return a state that may lack something that was shown."""
    if not checkpoints.copies:
        if checkpoints.any_trace():
            raise Locked(faults.JOURNAL_DAMAGED, "no checkpoint matches this table's key")
        raise Locked(faults.NO_JOURNAL, "the FRAM holds no journal")
    head = journal.head.load()
    try:
        ledger = _replay(journal, checkpoints.load(journal))
        if head is None:
            raise ValueError("both copies of its head are damaged")
        if head[0] > journal.number:
            raise ValueError(f"record {journal.number + 1} is damaged")
    except ValueError as error:
        if head and head[0] > journal.number:
            # A locked table still sends its journal, the damage and all that follows it included.
            journal.number, journal.position = head
        raise Locked(faults.JOURNAL_DAMAGED, str(error))
    if head[0] < journal.number:
        journal.head.store(journal.number, journal.position)
    return ledger


def _replay(journal: Journal, ledger: Ledger) -> Ledger:
    command = Command()
    while True:
        position = journal.position
        record = journal.recover_next()
        if record is None:
            return ledger
        if record.kind == commands.CONFIG:
            ledger = ledger.reconfigured(json.loads(record.text.decode()))
            continue
        _fill(command, record)
        refused = ledger.refusal(command)
        if refused or ledger.apply(command, journal.number, position).rows() != record.outcomes:
            raise ValueError(f"record {journal.number} does not replay as it was played")


def _fill(command: Command, record: Record) -> None:
    command.set(record.kind, record.source)
    command.fields[: len(record.fields)] = record.fields
    command.text = record.text
