"""From a checked installation and its FRAM to a table that may play."""

from firmware import commands, faults
from firmware.board import Board
from firmware.clock import Clock
from firmware.commands import Command
from firmware.drivers.mb85rs import FramFaulty, FramMissing, Mb85rs
from firmware.faults import Locked
from firmware.installation import Installation
from firmware.journal import checkpoints, records
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.creation import config_command
from firmware.journal.journal import Journal
from firmware.journal.recovery import recover
from firmware.journal.reserve import Reserve
from firmware.ledger.ledger import CRASH_NOTED
from firmware.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def open_fram(board: Board) -> Mb85rs:
    try:
        return board.fram()
    except FramMissing as error:
        raise Locked(faults.FRAM_MISSING, str(error))
    except FramFaulty as error:
        raise Locked(faults.FRAM_FAULTY, str(error))


def open_table(journal: Journal, copies: Checkpoints, clock: Clock) -> Table:
    return Table(recover(journal, copies), journal, copies, clock)


def record_boot(table: Table, installation: Installation, by_watchdog: bool) -> None:
    if not by_watchdog:
        cause = commands.POWER_ON
    else:
        cause = commands.AFTER_CRASH if table.ledger.status[CRASH_NOTED] else commands.WATCHDOG
    rebuilt = len(table.checkpoints.copies) < 2
    table.note_now_or_later(Command().set(commands.BOOT, commands.TABLE, cause, int(rebuilt)))
    if rebuilt:
        # Before play, so that memory that cannot keep the copy locks the table.
        table.checkpoint()
    if table.ledger.program != installation.program:
        program = Command().set(commands.PROGRAM, commands.TABLE)
        program.text = installation.program.encode()
        table.note_now_or_later(program)
    if table.ledger.config != installation.config and table.ledger.is_clear():
        _reconfigure(table, installation.config)
    table.set_fault(faults.CONFIGURATION_WAITING, table.ledger.config != installation.config)


def _reconfigure(table: Table, config: "dict[str, Any]") -> None:
    command = config_command(config)
    try:
        ledger = table.ledger.reconfigured(config)
        if len(command.text) > records.MAX_TEXT_BYTES or not checkpoints.fits(ledger):
            raise ValueError("it is too large for the journal")
    except (ValueError, KeyError, TypeError) as error:
        raise Locked(faults.CONFIGURATION, str(error))
    if table.journal.free() < Reserve(ledger.game).wagers:
        return
    table.use(ledger)
    table.submit(command)
