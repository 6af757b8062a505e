"""Restarts a table whose new configuration waits, once it is clear. The boot then takes it up."""

from firmware import const
from firmware.devices.dealer.panel import Panel
from firmware.faults import Restart

_QUIET_SECONDS = const(2)


class NewSetup:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._number = 0
        self._quiet = 0

    def each_second(self) -> None:
        table = self._panel.table
        ledger = table.ledger
        is_ready = (
            table.journal.number == self._number
            and ledger.is_clear()
            and not ledger.betting_closed()
            and self._panel.is_home()
            and table.journal.free() >= max(table.reserve.wagers, table.room_for_setup)
        )
        self._number = table.journal.number
        self._quiet = self._quiet + 1 if is_ready else 0
        if self._quiet >= _QUIET_SECONDS:
            raise Restart
        if is_ready:
            self._panel.tell("New setup: wait")
