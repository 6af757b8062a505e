"""What the stand-ins for `machine` and `time` need of the rig. Only the type check imports this."""

from typing import Any, Protocol

from host_tools.simulator.rig.bench import Bench


class Processor(Protocol):
    bench: Bench
    link_uart: tuple[Any, Any]
    ticks: int
    cold_start: bool
    watchdog_ms: int
    unfed_ms: int

    def stall(self, milliseconds: int) -> None: ...
    def sleep(self, milliseconds: int) -> None: ...
