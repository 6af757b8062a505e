"""The shaker's motor, with a sense input that tells whether it really has power."""

from firmware import const
from firmware.board.clock import Clock, Timer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import Pin

_PAUSE_MS = const(300)  # between shakes
_RUN_ON_MS = const(500)  # power for longer than this after switching off means a failed driver


class Motor:
    def __init__(
        self, drive: "Pin", sense: "Pin", clock: Clock, shake_ms: int, shakes: int
    ) -> None:
        self.busy = False
        self.runs_on = False
        self.missed_a_shake = False
        self._drive = drive
        self._sense = sense
        self._shake_ms = shake_ms
        self._shakes = shakes
        self._left = 0
        self._on = False
        self._had_power = False
        self._timer = Timer(clock)
        self._run_on = Timer(clock)

    def shake(self) -> None:
        self.busy = True
        self.missed_a_shake = False
        self._left = self._shakes
        self._switch(True)

    def stop(self) -> None:
        self._drive(0)
        self.busy = self._on = False
        self._timer.stop()

    def has_power(self) -> bool:
        return not self._sense()

    def poll(self) -> None:
        powered = self.has_power()
        if self._on or not powered:
            self._had_power = self._had_power or powered
            self._run_on.stop()
            self.runs_on = False
        elif self._run_on.fired():
            self.runs_on = True
        elif not self._run_on.running and not self.runs_on:
            self._run_on.start(_RUN_ON_MS)
        if self._timer.fired():
            self._switch(not self._on)

    def _switch(self, on: bool) -> None:
        self._drive(on)
        self._on = on
        if on:
            self._had_power = False
            self._left -= 1
        elif not self._had_power:
            self.missed_a_shake = True
        self.busy = on or self._left > 0
        if self.busy:
            self._timer.start(self._shake_ms if on else _PAUSE_MS)
