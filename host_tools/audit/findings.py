"""What an audit comes to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

MAX_FINDINGS = 100

Check = Literal[
    "database", "chain", "record", "rules", "outcome", "control", "payout", "statement", "meters",
    "tail", "rollback", "memory", "locked", "throw", "credits", "clock", "shift", "extract",
]  # fmt: skip
Basis = Literal["cards", "declared", "surrendered"]
Wrong = tuple[str, str]  # expected, found
Wrongs = Iterator[Wrong]


@dataclass
class Results:
    """Settled wagers of a card game that rest on one basis, net of voids. Money is in cents."""

    settled: int = 0
    staked: int = 0
    returned: int = 0


@dataclass(frozen=True)
class Finding:
    check: Check
    record: int | None
    expected: str
    found: str


@dataclass
class Report:
    """On one journal, or on the database as a whole. It stays small however much is wrong."""

    table: str | None = None
    key_id: str | None = None
    records: int = 0
    replayed: int = 0
    statements: int = 0
    signed_head: int = 0  # the last record that a sound statement vouches for
    asked_live: bool = False
    resumed_from: int | None = None  # the counts are of what follows this record
    results: dict[Basis, Results] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    more_findings: int = 0
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # why a part of the audit could not run

    def add(self, check: Check, record: int | None, expected: str, found: str) -> None:
        if len(self.findings) < MAX_FINDINGS:
            self.findings.append(Finding(check, record, expected, found))
        else:
            self.more_findings += 1

    def note(self, text: str) -> None:
        if len(self.notes) < MAX_FINDINGS:
            self.notes.append(text)

    @property
    def finding_count(self) -> int:
        return len(self.findings) + self.more_findings


def exit_code(reports: Iterable[Report]) -> int:
    """1 with findings; otherwise 2 if any part could not run; otherwise 0."""
    codes = {1 if each.findings else 2 if each.errors else 0 for each in reports}
    return min(codes - {0}, default=0)


def span(first: int, last: int) -> str:
    return f"record {first}" if first == last else f"records {first} to {last}"
