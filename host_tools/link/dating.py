"""When to set a table's clock. Each setting is a record, so a flapping line must not make many."""

import math

_ROUTINE_SECONDS = 3600
_SOONEST_SECONDS = 300


class ClockSchedule:
    """Outlives a session. Times are those of a steady clock."""

    def __init__(self) -> None:
        self._tried_at = -math.inf
        self._boot = 0
        self._wanted = True

    def ask(self) -> None:
        """Have the clock set as soon as is decent: on connecting, or after a refusal."""
        self._wanted = True

    def take_turn(self, now: float, last_boot: int) -> bool:
        """Whether to set it now. The try counts even if its reply is lost."""
        wait = _SOONEST_SECONDS if self._wanted else _ROUTINE_SECONDS
        if last_boot == self._boot and now - self._tried_at < wait:
            return False
        self._tried_at, self._boot, self._wanted = now, last_boot, False
        return True
