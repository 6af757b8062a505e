"""Which tables and gaming days a report covers."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

from host_tools.errors import UserError


@dataclass(frozen=True)
class Scope:
    zone: tzinfo = UTC
    day_start: int = 0  # the hour on the local clock
    table: str | None = None
    first_day: date | None = None
    last_day: date | None = None  # included
    journal: str | None = None  # its ID, or the start of that

    def __post_init__(self) -> None:
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise UserError(f"--from {self.first_day} is after --to {self.last_day}.")

    def day_of(self, time: int | None) -> date | None:
        """A gaming day bears the date on which it starts."""
        if time is None:
            return None
        # The subtraction is on the clock's face, so a day has 23 or 25 hours when clocks change.
        return (datetime.fromtimestamp(time, self.zone) - timedelta(hours=self.day_start)).date()

    def covers_table(self, table: str) -> bool:
        return self.table in (None, table)

    def covers_day(self, day: date | None) -> bool:
        if day is None:
            return self.first_day is None and self.last_day is None
        return (self.first_day or day) <= day <= (self.last_day or day)
