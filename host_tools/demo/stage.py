"""Shows a simulated table a scene at a time."""

import time

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from host_tools.demo.felt import draw_table
from host_tools.simulator.table import SimulatedTable

_PAUSE_SECONDS = 2.5
_READING_MS = 500


class Stage:
    def __init__(self, table: SimulatedTable, console: Console, pauses: bool) -> None:
        self.table = table
        self.console = console
        self._pauses = pauses and console.is_terminal

    def scene(self, caption: str) -> None:
        """Print what the serial line has said since the last scene, and draw the table."""
        halves = self.table.look_through_blink()
        self.heading(caption)
        for line in self._serial_lines():
            self.console.print(Text.assemble(("serial │ ", "dim"), line), soft_wrap=True)
        self.console.print()
        self.console.print(draw_table(self.table.table, *halves))
        self.pause()

    def step_through_payouts(self) -> None:
        while "D=done" in self.table.look().display[1]:
            self.table.wait(_READING_MS)
            self.table.press("D")

    def cut_power(self) -> None:
        self.table.power_off()
        self.scene("The power fails mid-hand.")
        self.table.power_on()
        self.scene("The table comes back with the same wagers and markers.")

    def heading(self, caption: str) -> None:
        self.console.print()
        self.console.print(Rule(Text(caption, "bold"), align="left"))

    def pause(self) -> None:
        if self._pauses:
            time.sleep(_PAUSE_SECONDS)

    def _serial_lines(self) -> list[str]:
        text = b"".join(iter(lambda: self.table.usb.read(0), b"")).decode()
        # The console takes its prompt back with a carriage return before it prints a line.
        lines = (line.rpartition("\r")[2] for line in text.split("\r\n")[:-1])
        return [line for line in lines if line.strip()]
