"""A simulated table, worked as people would work a real one."""

import select
import time
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Self

from host_tools.layout import Lamp
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.interpreter import find_micropython
from host_tools.simulator.process import RigProcess, Wire
from host_tools.table_file import TableFile

Colour = tuple[int, int, int]

_SWITCH_MS = 30
_KEY_MS = 20
_BLINK_MS = 250
# Long waits take longer strides, as nothing in the firmware needs a finer look at them.
_STRIDES_IN_A_WAIT = 200
_LONGEST_STRIDE_MS = 250


@dataclass(frozen=True)
class View:
    """What a person at the table sees."""

    strips: list[bytes]  # as sent: green, red, blue
    lamps: dict[Lamp, Colour]  # the lit ones
    display: list[str]
    outputs: list[str]  # the pins driven high
    ticks: int
    powered: bool
    running: bool  # false at the REPL
    boots: int
    frames_sent: int


class SimulatedLine:
    """One of the table's serial lines. In simulated time, waiting on it runs the table."""

    def __init__(self, process: RigProcess, wire: Wire, real_time: bool) -> None:
        self._process = process
        self._wire = wire
        self._real_time = real_time
        self._unsent = b""

    def now(self) -> float:
        return time.monotonic() if self._real_time else self._process.elapsed_ms / 1000

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._unsent = self._unsent[self._wire.write(self._unsent) :]

    def read(self, timeout: float) -> bytes:
        """Whatever has arrived, waiting up to `timeout` seconds for something."""
        if self._unsent:
            self.write(b"")
        if self._real_time:
            select.select([self._wire], [], [], timeout)
            return self._wire.read()
        self._process.order("run", 0, 0)
        data = self._wire.read()
        if not data and timeout:
            self._process.order("run", int(timeout * 1000), 10)
            data = self._wire.read()
        return data


class SimulatedTable:
    """The real main.py on MicroPython, in `folder`. A folder used before keeps its journal."""

    def __init__(
        self,
        table: TableFile,
        folder: Path | TableFolder,
        micropython: Path | None = None,
        real_time: bool = False,
        usb: int | None = None,
    ) -> None:
        """A TableFolder is run as it stands. A path has the table installed in it first."""
        interpreter = find_micropython(micropython)
        if isinstance(folder, Path):
            folder = TableFolder(folder)
            folder.install(table)
        self.table = table
        self.folder = folder
        self._process = RigProcess(interpreter, folder.path, real_time, usb)
        self.usb = SimulatedLine(self._process, self._process.usb, real_time)
        self.uart = SimulatedLine(self._process, self._process.uart, real_time)
        self.link_line = self.usb if table.hardware_settings.link == "usb" else self.uart
        self._sensor_ms = table.hardware_settings.debounce_ms + 10
        try:
            self._let_boot()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self._process.close()

    def wait(self, milliseconds: int) -> None:
        stride = min(milliseconds // _STRIDES_IN_A_WAIT, _LONGEST_STRIDE_MS)
        self._process.order("run", milliseconds, stride)

    def set_sensor(self, spot: int, wager: str, covered: bool, settle: bool = True) -> None:
        index = [each.name for each in self.table.wagers].index(wager)
        self._process.order("sensor", index, spot, covered)
        if settle:
            self.wait(self._sensor_ms)

    def press(self, keys: str) -> None:
        for key in keys:
            for down in (True, False):
                self.hold_key(key, down)

    def hold_key(self, key: str, down: bool) -> None:
        self._process.order("key", key, down)
        self.wait(_KEY_MS)

    def turn_key(self, on: bool) -> None:
        self.set_switch("KEY_SWITCH", on)

    def set_door(self, is_open: bool) -> None:
        self.set_switch("DOOR", not is_open)

    def set_switch(self, pin: str, closed: bool) -> None:
        self._process.order("switch", pin, closed)
        self.wait(_SWITCH_MS)

    def set_chip(self, chip: str, setting: str, value: object) -> None:
        """Break or mend a chip of the bench: see the attributes of those in rig/chips."""
        self._process.order("set_chip", chip, setting, value)

    def power_off(self) -> None:
        self._process.order("power_off")
        self.wait(0)

    def power_on(self) -> None:
        self._process.order("power_on")
        self._let_boot()

    def power_cycle(self) -> None:
        self.power_off()
        self.power_on()

    def reset(self) -> None:
        """Restart the processor with the power on, as its watchdog would."""
        self._process.order("reset")
        self._let_boot()

    def look(self) -> View:
        seen = self._process.order("look")
        strips = [bytes.fromhex(strip) for strip in seen.pop("strips")]
        return View(strips=strips, lamps=lit_lamps(self.table, strips), **seen)

    def look_through_blink(self) -> tuple[View, View]:
        """The table now, and once its lamps have next changed by themselves, if they do."""
        first = later = self.look()
        for _ in range(_BLINK_MS // _KEY_MS + 1):
            self.wait(_KEY_MS)
            later = self.look()
            if later.lamps != first.lamps:
                break
        return first, later

    def _let_boot(self) -> None:
        """The firmware believes its sensors only once they have had time to settle."""
        self.wait(2 * self._sensor_ms)


def lit_lamps(table: TableFile, strips: list[bytes]) -> dict[Lamp, Colour]:
    """Read the bytes that were sent to the strips through the table's layout."""
    lit = {}
    for lamps, sent in zip(table.layout.strips, strips, strict=True):
        for lamp, start in zip(lamps, range(0, len(sent), 3), strict=False):
            green, red, blue = sent[start : start + 3]
            if lamp and (red or green or blue):
                lit[lamp] = (red, green, blue)
    return lit
