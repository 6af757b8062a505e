"""A simulated table in real time, and all that a person can do to it."""

import dataclasses
import secrets
import threading
from pathlib import Path
from typing import Any

from host_tools.errors import UserError
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.table import SimulatedTable
from host_tools.table_file import TableFile
from host_tools.unix_port.interpreter import find_micropython
from host_tools.web.virtual.cable import HostCable
from host_tools.web.virtual.console import SerialConsole
from host_tools.web.virtual.state import StateFolder

SHAKE_KEY = "8"


def fit_out(table: TableFile) -> TableFile:
    """The host goes on the UART, which leaves USB for the console. No rule of play changes."""
    fittings = {"link": "uart", "shaker": "automatic", "dice_head": True}
    hardware = table.hardware_settings.model_copy(update=fittings)
    return dataclasses.replace(table, hardware_settings=hardware)


class VirtualTable:
    """Its methods block while the firmware reacts. Call those that act one at a time."""

    def __init__(self, table: TableFile, state: StateFolder, micropython: Path | None) -> None:
        interpreter = find_micropython(micropython)
        self.file = fit_out(table)
        self.state = state
        self._wagers = [wager.name for wager in table.wagers]
        self._around = around = state.surroundings()
        around.chips = {chip for chip in around.chips if self._has_sensor(*chip)}
        folder = TableFolder(state.table)
        folder.install(self.file)
        # Were the chips put back only after the boot, the firmware would see them taken down.
        folder.arrange(
            [(self._wagers.index(wager), spot) for spot, wager in around.chips],
            {"KEY_SWITCH": around.key, "DOOR": not around.door},
        )
        self.key = folder.key()
        self._simulated = SimulatedTable(self.file, folder, interpreter, real_time=True)
        self.cable = HostCable(self._simulated.uart)
        self.console = SerialConsole(self._simulated.usb)
        self._powered = self._plugged = True
        self._dome = threading.Lock()
        self._lying = [5, 3, 2] if table.game == "asia-poker" else [5, 3]  # until the first shake
        self._loaded: list[int] = []
        self._shakes = 0

    def close(self) -> None:
        self.cable.close()
        self.console.close()
        self._simulated.close()

    def look(self) -> dict[str, Any]:
        with self._dome:
            seen = self._simulated.look()
            if seen.shakes != self._shakes:
                self._shakes = seen.shakes
                self._lying, self._loaded = self._loaded or self._lying, []
        return {
            "strips": [strip.hex() for strip in seen.strips],
            "display": seen.display,
            "displays": seen.displays,
            "dome": {"dice": self._lying, "shaking": "MOTOR" in seen.outputs},
            "chips": sorted(self._around.chips),
            "switches": {
                "key": self._around.key,
                "door": self._around.door,
                "power": seen.powered,
                "host": self._plugged,
            },
            "console": self.console.text(),
        }

    def set_chip(self, spot: int, wager: str, on: bool | None) -> None:
        if not self._has_sensor(spot, wager):
            raise UserError("this table has no such sensor")
        chips, chip = self._around.chips, {(spot, wager)}
        on = not chip & chips if on is None else on
        self._around.chips = chips | chip if on else chips - chip
        self.state.keep(self._around)
        self._simulated.set_sensor(spot, wager, on)

    def press(self, key: str, panel: int | None = None) -> None:
        hardware = self.file.hardware_settings
        if panel == 2 and not hardware.second_panel_from:
            raise UserError("this table has one panel")
        if key == SHAKE_KEY:
            self._load_dice()
        self._simulated.press(key, panel or hardware.dice_panel or 1)

    def set_switch(self, name: str, on: bool | None) -> None:
        on = not self.look()["switches"][name] if on is None else on
        if name == "key":
            self._around.key = on
            self._simulated.turn_key(on)
        elif name == "door":
            self._around.door = on
            self._simulated.set_door(on)
        elif name == "host":
            self._plugged = on
        elif on:
            self._simulated.power_on()
            self._powered = True
        else:
            self._simulated.power_off()
            self._powered = False
        self.cable.set_live(self._plugged and self._powered)
        self.state.keep(self._around)

    def enter(self, line: str) -> None:
        """Type a line at the console."""
        if not self._powered:
            raise UserError("the table has no power")
        self.console.enter(line)

    def _load_dice(self) -> None:
        """Decide how the dice will land. The firmware learns it only through its camera."""
        self.look()
        with self._dome:
            if not self._loaded:
                self._loaded = [secrets.randbelow(6) + 1 for _ in self._lying]
                self._simulated.set_next_dice(self._loaded)

    def _has_sensor(self, spot: int, wager: str) -> bool:
        return 1 <= spot <= self.file.spots and wager in self._wagers
