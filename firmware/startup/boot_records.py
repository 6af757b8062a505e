"""What a table writes as it starts: the boot, a new program or configuration, a crash loop."""

from firmware import commands, const, faults
from firmware.commands import Command
from firmware.faults import Locked
from firmware.journal import checkpoints
from firmware.journal.creation import check_size, config_command
from firmware.ledger.ledger import CRASH_NOTED, CRASHES
from firmware.startup.installation import Installation
from firmware.table.reserve import Reserve
from firmware.table.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_CRASHES_TO_LOCK = const(3)


def record_boot(table: Table, installation: Installation, by_watchdog: bool) -> None:
    if not by_watchdog:
        cause = commands.POWER_ON
    elif table.ledger.status[CRASH_NOTED]:
        cause = commands.AFTER_CRASH
    elif table.has_fault(faults.CONFIGURATION_WAITING) and table.ledger.is_clear():
        cause = commands.NEW_SETUP  # a deliberate reset looks like the watchdog's
    else:
        cause = commands.WATCHDOG
    rebuilt = len(table.checkpoints.copies) < 2
    table.note_now_or_later(Command().set(commands.BOOT, commands.TABLE, cause, int(rebuilt)))
    if rebuilt:
        # Before play, so that memory that cannot keep the copy locks the table.
        table.checkpoint()
    # Two copies from an earlier release could carry over differently, so neither stays to play on.
    while table.checkpoints.copies[0].version < checkpoints.VERSION:
        table.checkpoint()
    if table.ledger.program != installation.program:
        program = Command().set(commands.PROGRAM, commands.TABLE)
        program.text = installation.program.encode()
        table.note_now_or_later(program)
    if table.ledger.config != installation.config and table.ledger.is_clear():
        _reconfigure(table, installation.config)
    table.set_fault(faults.CONFIGURATION_WAITING, table.ledger.config != installation.config)


def check_crash_loop(table: Table, released: bool) -> None:
    """A crash loop's lock outlasts power cuts, until a start that the supervisor `released`."""
    if table.ledger.status[CRASHES] < _CRASHES_TO_LOCK:
        table.set_fault(faults.CRASH_LOOP, False)
    elif released and table.has_fault(faults.CRASH_LOOP):
        table.note(commands.KEY, 1)
        table.note(commands.STEADY)
        table.set_fault(faults.CRASH_LOOP, False)
    else:
        table.set_fault(faults.CRASH_LOOP, True)
        raise Locked(faults.CRASH_LOOP, "sync, then restart with the key on")


def _reconfigure(table: Table, config: "dict[str, Any]") -> None:
    try:
        ledger = table.ledger.reconfigured(config)
        check_size(ledger)
    except (ValueError, KeyError, TypeError) as error:
        raise Locked(faults.CONFIGURATION, str(error))
    table.room_for_setup = Reserve(ledger.game).wagers
    if table.journal.free() < table.room_for_setup:
        return
    table.use(ledger)
    table.submit(config_command(config))
    # To replay that record takes two ledgers, and after a crash there is room for one.
    table.checkpoint()
