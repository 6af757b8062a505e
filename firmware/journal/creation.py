"""Starts a new journal. Only a technician's deploy calls this: a table never starts afresh."""

from firmware import commands, const
from firmware.commands import Command
from firmware.journal.checkpoints import Checkpoints, fits
from firmware.journal.journal import Journal
from firmware.journal.records import MAX_OUTCOME_BYTES, MAX_TEXT_BYTES, config_text
from firmware.journal.storage import BOOKMARK_ADDRESSES, CHECKPOINT_ADDRESSES, KEY_ID_ADDRESS
from firmware.ledger.ledger import Ledger
from firmware.mac import Mac, key_id

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.journal.storage import Memory


def config_command(config: "dict[str, Any]") -> Command:
    command = Command().set(commands.CONFIG, commands.TABLE)
    command.text = config_text(config)
    return command


def check_size(ledger: Ledger) -> None:
    """Raises ValueError unless its configuration, its longest record and its state all fit."""
    if len(config_command(ledger.config).text) > MAX_TEXT_BYTES:
        raise ValueError("its configuration is too large for the journal")
    if len(ledger.outcomes.type) * MAX_OUTCOME_BYTES > MAX_TEXT_BYTES or not fits(ledger):
        raise ValueError("its state is too large for the journal")


def create_journal(memory: "Memory", key: Mac, config: "dict[str, Any]") -> None:
    """Give up whatever the memory holds. The key must be one that no other journal has had."""
    ledger = Ledger(config, [], "")
    check_size(ledger)
    for address in CHECKPOINT_ADDRESSES + BOOKMARK_ADDRESSES:
        memory.write(address, bytes(16))
    memory.write(KEY_ID_ADDRESS, bytes.fromhex(key_id(key)))
    journal = Journal(memory, key)
    journal.append(config_command(config), ledger.outcomes, 0)
    checkpoints = Checkpoints(memory, key)
    for _ in CHECKPOINT_ADDRESSES:
        checkpoints.save(journal, ledger)
