"""Restarts a table whose new configuration waits, once it is clear. The boot then takes it up."""

from firmware import const
from firmware.devices.dealer.panel import Panel
from firmware.faults import Restart

_QUIET_SECONDS = const(2)


class NewSetup:
    def __init__(self, panels: list[Panel]) -> None:
        self._panels = panels
        self._number = 0
        self._quiet = 0

    def each_second(self) -> None:
        table = self._panels[0].table
        ledger = table.ledger
        is_ready = (
            table.journal.number == self._number
            and ledger.is_clear()
            and not ledger.betting_closed()
            and all(panel.is_home() for panel in self._panels)
            and table.journal.free() >= max(table.reserve.wagers, table.room_for_setup)
        )
        self._number = table.journal.number
        self._quiet = self._quiet + 1 if is_ready else 0
        if self._quiet >= _QUIET_SECONDS:
            raise Restart
        if is_ready:
            for panel in self._panels:
                panel.tell("New setup: wait")
