"""The dealer's home screen at a craps table: the dice go in with two presses."""

from firmware import commands, const
from firmware.clock import Timer
from firmware.dealer.home import Home
from firmware.dealer.panel import Panel
from firmware.inputs.sensor_scan import SensorScan

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class CrapsHome(Home):
    def __init__(self, panel: Panel, scan: SensorScan, hardware: "dict[str, Any]") -> None:
        super().__init__(panel, scan)
        self._die_timeout_ms: int = hardware["die_timeout_ms"]
        self._first_die = 0
        self._lone_press = Timer(panel.table.clock)

    def reset(self) -> None:
        self._first_die = 0
        self._lone_press.stop()

    def poll(self) -> None:
        super().poll()
        if self._lone_press.fired():
            self.reset()
            self.panel.tell("One die only. Key both dice again.")

    def lines(self) -> list[str]:
        lines = super().lines()
        if self._first_die:
            lines[2:] = [f"DICE {self._first_die}-_", "Second die, or *"]
        return lines

    def prompt(self) -> list[str]:
        if self.table.ledger.game.betting_closed():
            return ["Key the dice", "B=no roll"]
        return ["A=close  C=stake", "7=recall"]

    def press(self, key: str) -> None:
        first_die = self._first_die
        self.reset()
        if key not in "123456":
            if key == "B":
                self.panel.submit(commands.NO_ROLL)
            elif not first_die or key == "A":
                super().press(key)
        elif first_die:
            self.panel.submit(commands.ROLL, first_die, int(key))
        else:
            self._first_die = int(key)
            self._lone_press.start(self._die_timeout_ms)


HOME = CrapsHome
