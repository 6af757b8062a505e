"""Notices a sensor that shows a chip for ever, and so can take no wager."""

from firmware import const, faults
from firmware.devices.sensors.scan import SensorScan
from firmware.games.wager import LIVE
from firmware.table.table import Table

# No dealer leaves a chip that is no wager lying for this long.
_STUCK_AFTER_SECONDS = const(600)


class StuckSensors:
    def __init__(self, table: Table, scan: SensorScan) -> None:
        self._table = table
        self._scan = scan
        # A fault from before a restart stands until its chip is seen to go.
        already = _STUCK_AFTER_SECONDS if table.has_fault(faults.SENSOR_STUCK) else 0
        game = table.ledger.game
        self._seconds_idle = [[already] * game.spots for _ in game.wagers]

    def each_second(self) -> None:
        if not self._scan.trusted:
            return
        stuck = -1
        wagers = self._table.ledger.game.wagers
        for index in range(len(wagers)):
            idle = self._scan.present[index] & ~wagers[index].sets[LIVE]
            seconds = self._seconds_idle[index]
            if not idle and not any(seconds):
                continue
            for spot in range(len(seconds)):
                seconds[spot] = (
                    min(seconds[spot] + 1, _STUCK_AFTER_SECONDS) if idle >> spot & 1 else 0
                )
                if seconds[spot] == _STUCK_AFTER_SECONDS:
                    stuck = wagers[index].first_slot + spot
        self._table.set_fault(faults.SENSOR_STUCK, stuck >= 0, max(stuck, 0))
