"""What a journal is read as: dated records, and gaps between them."""

from dataclasses import dataclass

from firmware.journal.records import Record
from host_tools.journal.duty import Duty
from host_tools.rules import Config

NOBODY = Duty()


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    record: Record
    config: Config
    time: int | None  # Unix time, or None if no clock dates it
    estimated: bool  # `time` is only a lower bound
    duty: Duty = NOBODY

    @property
    def table(self) -> str:
        return str(self.config["table"])


@dataclass(frozen=True, slots=True)
class Gap:
    """Records that cannot be read. `table` is the name in force before them."""

    table: str
    first: int
    last: int
    reason: str

    @property
    def count(self) -> int:
        return self.last - self.first + 1

    def __str__(self) -> str:
        span = f"records {self.first} to {self.last}" if self.count > 1 else f"record {self.first}"
        return f"{span}: {self.reason}"
