"""Runs boot.py and main.py as a board would, against the bench, in simulated time."""

import sys

from host_tools.simulator.rig import fake_machine, fake_neopixel, fake_time
from host_tools.simulator.rig.bench import Bench
from host_tools.simulator.rig.fake_machine import Reset
from host_tools.simulator.rig.fake_stdio import FakeSelect, FakeSys
from host_tools.simulator.rig.parts.fram import PowerCut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Every boot starts this close to the wrap of the ticks, so every run crosses it.
MS_BEFORE_WRAP = 1500


class Finished(BaseException):
    """The operator has no more to do."""


class Rig:
    """The current folder is the board's flash.

    The *operator* is a generator that plays the people and the host. It gets a turn after each
    pass of the firmware's loop, and all the turns while no firmware runs.
    """

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.link_uart: tuple[Any, Any] = (None, None)
        self.head: Any = None  # the dice head's program, which has a supply of its own
        self.ticks = 0
        self.elapsed_ms = 0
        self.stride_ms = 0  # idle passes last at least this long, to get through long waits
        self.idle = False  # whether the latest pass had nothing more to do
        self.powered = True
        self.running = False
        self.cold_start = True
        self.boots = 0
        self.watchdog_ms = 0
        self.unfed_ms = 0
        # RAM does not survive a restart. Only a test that boots very many times turns this off.
        self.forgets_modules = True
        self._operator: Iterator[None] = iter(())
        self._stopping: type[BaseException] | None = None
        fake_machine.rig = fake_time.rig = self
        modules: Any = sys.modules
        modules.update({"machine": fake_machine, "time": fake_time, "neopixel": fake_neopixel})
        modules.update({"sys": FakeSys(self), "select": FakeSelect})

    def run(self, operator: "Iterator[None]") -> None:
        self._operator = operator
        try:
            while True:
                self._boot()
                while not self.powered or not self._stopping:
                    # The power is off, or main.py has ended and the board sits at its REPL.
                    self.idle = True
                    self.advance(max(self.stride_ms, 1))
                    self._take_turn()
        except Finished:
            pass

    def cut_power(self) -> None:
        self.powered = False
        self._stopping = PowerCut

    def restore_power(self) -> None:
        self.powered = True

    def reset(self) -> None:
        """Restart the processor with the power on, as its watchdog would."""
        self._stopping = Reset

    def advance(self, milliseconds: int) -> None:
        self.ticks = (self.ticks + milliseconds) % fake_time.PERIOD
        self.elapsed_ms += milliseconds
        self.bench.elapsed_ms = self.elapsed_ms
        self.bench.sense_motor()  # which changes as it coasts

    def stall(self, milliseconds: int) -> None:
        """Time passes, and the firmware does nothing."""
        self.advance(milliseconds)
        self.unfed_ms += milliseconds
        if self.watchdog_ms and self.unfed_ms > self.watchdog_ms:
            raise Reset

    def sleep(self, milliseconds: int) -> None:
        self.idle = milliseconds > 0
        self.stall(max(milliseconds, self.stride_ms if self.idle else 1))
        if self.head:
            self.head.step()
        self._take_turn()
        if self._stopping:
            raise self._stopping

    def _take_turn(self) -> None:
        try:
            next(self._operator)
        except StopIteration:
            self._stopping = Finished
        except Exception as error:
            # The firmware would take the operator's mistake for a crash of its own.
            sys.print_exception(error, sys.stderr)
            self._stopping = SystemExit
        if not self.running:
            self._leave_if_over()

    def _leave_if_over(self) -> None:
        if self._stopping and self._stopping in (Finished, SystemExit):
            raise self._stopping(1)

    def _boot(self) -> None:
        self.cold_start = self._stopping is not Reset
        if self.cold_start:
            self.bench.power_on()
        self._stopping = None
        self.ticks = fake_time.PERIOD - MS_BEFORE_WRAP
        self.watchdog_ms = self.unfed_ms = 0
        self.idle = False
        self.boots += 1
        sys.path[:] = [""]  # main.py changed it
        if self.forgets_modules:
            _forget_firmware()
        self.running = True
        try:
            names = {"__name__": "__main__"}
            for script in ("boot.py", "main.py"):
                with open(script) as file:
                    source = file.read()
                exec(compile(source, script, "exec"), names)
        except (Reset, PowerCut):
            # main.py turns every exit into a reset, so the cause is not in the exception.
            if self.bench.fram.power_failed:
                self.cut_power()
            self._stopping = self._stopping or Reset
        self.running = False
        if self._stopping:
            self.bench.release_outputs()
        self._leave_if_over()
        if self._stopping is Reset:
            self._take_turn()


def _forget_firmware() -> None:
    for name in [name for name in sys.modules if name.split(".")[0] == "firmware"]:
        del sys.modules[name]
