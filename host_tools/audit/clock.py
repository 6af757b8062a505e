"""Holds each setting of a table's clock against the one before, and against the host's receipts.

Time counted since a setting is only a lower bound: a table does not know how long it was off.
"""

from dataclasses import dataclass
from datetime import UTC, datetime

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.findings import Wrong

TOLERANCE_SECONDS = 120
_DRIFT = 1000  # a second in so many, which is far worse than any crystal
_DAY_SECONDS = 86_400


@dataclass(slots=True)
class Clock:
    """Times are Unix times. The highest are kept, so that small steps back add up."""

    highest: int = 0  # of the settings
    base: int = 0  # the time from which `counted` runs
    counted: int = 0
    is_whole: bool = False  # no restart or gap has come since the last setting
    received: int = 0  # when the host got the last statement
    unreceived: int | None = None  # the highest setting since that statement

    def interrupt(self) -> None:
        """The count is dropped, as a simulated table's runs ahead of its next setting."""
        self.base, self.counted, self.is_whole = self.highest, 0, False

    def take(self, record: Record) -> Wrong | None:
        self.counted += record.seconds
        if record.kind == commands.BOOT:
            self.interrupt()
        return self._set(record) if record.kind == commands.CLOCK else None

    def lag(self, received: int) -> Wrong | None:
        """Of a statement that follows a new setting. Ask before `receive`."""
        reached = self.base + self.counted
        is_judged = self.is_whole and self.unreceived is not None
        if is_judged and received - reached > _DAY_SECONDS + self.counted // _DRIFT:
            return f"a time near {_date(received)}, when the host got it", _date(reached)
        return None

    def receive(self, received: int) -> Wrong | None:
        """The host got a statement of all the records so far."""
        time, self.unreceived, self.received = self.unreceived, None, received
        if time is not None and time > received + TOLERANCE_SECONDS:
            return f"no setting after {_date(received)}, when the host got it", _date(time)
        return None

    def _set(self, record: Record) -> Wrong | None:
        time = record.day * _DAY_SECONDS + record.second
        if record.version == 1:
            self.interrupt()
        reached = self.base + self.counted - self.counted // _DRIFT
        least = max(reached, self.received)
        self.counted, self.is_whole = 0, True
        self.unreceived = max(time, self.unreceived or 0)
        if time >= least - TOLERANCE_SECONDS:
            self.highest, self.base = max(time, self.highest), max(time, reached)
            return None
        self.highest = self.base = time
        self.is_whole = False  # or its lag would be a second finding
        why = "the table had reached" if least == reached else "the last statement came at"
        return f"no earlier setting, as {why} {_date(least)}", f"a step back to {_date(time)}"


def _date(time: int) -> str:
    try:
        return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S} UTC"
    except (OverflowError, ValueError, OSError):
        return f"Unix time {time}"
