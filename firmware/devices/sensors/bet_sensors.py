"""Turns chips on sensors into wagers."""

from firmware import commands, faults
from firmware.commands import Command
from firmware.devices.sensors.scan import SensorScan
from firmware.games.wager import CREDITED, LIVE, LOCKED, SENSED, Wager
from firmware.table.table import Table


class BetSensors:
    """Only putting a chip down makes a wager, and only lifting it before the close undoes one."""

    def __init__(self, table: Table, scan: SensorScan) -> None:
        self._table = table
        self._scan = scan
        self._command = Command()
        # Spots where a keyed wager has had its chip on the sensor, and so goes when that is lifted.
        self._backed = [0] * len(scan.present)

    def poll(self) -> None:
        scan = self._scan
        scan.scan()
        table = self._table
        if not scan.trusted:
            if scan.broken:
                table.set_fault(faults.SENSOR_CHAIN, True)
            return
        table.set_fault(faults.SENSOR_CHAIN, False)
        wagers = table.ledger.game.wagers
        for index in range(len(wagers)):
            wager = wagers[index]
            sets = wager.sets
            present = scan.present[index]
            unlocked = sets[LIVE] & ~(sets[LOCKED] | sets[CREDITED])
            backed = self._backed[index] = (self._backed[index] | sets[SENSED] | present) & unlocked
            placed = scan.arrived[index] & ~sets[LIVE]
            if placed or backed & ~present:
                self._follow(wager, placed, backed & ~present)

    def _follow(self, wager: Wager, placed: int, lifted: int) -> None:
        table = self._table
        for spot in range(wager.spots):
            slot = wager.first_slot + spot
            if lifted >> spot & 1:
                table.submit(self._command.set(commands.BET, commands.SENSOR, slot, 0))
            elif placed >> spot & 1:
                stake = wager.terms.sensor_stake
                if table.submit(self._command.set(commands.BET, commands.SENSOR, slot, stake)):
                    table.submit(self._command.set(commands.LATE_CHIP, commands.SENSOR, slot))
