"""A report's data. Money is in cents, and hold is what the house kept."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from host_tools.fairness import Fairness, assess
from host_tools.fairness.tally import DiceTally
from host_tools.journal.events import Event
from host_tools.report.exceptions import Exceptions
from host_tools.report.namesakes import title_of
from host_tools.report.position import Cashier, Position
from host_tools.report.pricing import Odds
from host_tools.report.scope import Scope
from host_tools.report.shifts import Shift, Takings
from host_tools.report.spread import Spread
from host_tools.store.timeline import Gap

Verdict = Literal["within", "below", "above", "too-few", "no-odds", "no-edge", "no-play"]


@dataclass
class Part:
    """Some of a line's settled wagers."""

    settled: int = 0
    staked: int = 0
    returned: int = 0

    def add(self, stake: int, returned: int) -> None:
        self.settled += 1
        self.staked += stake
        self.returned += returned


@dataclass
class Figures:
    """One line of a report, net of reversals."""

    settled: int = 0
    staked: int = 0
    returned: int = 0
    refunds: int = 0
    refunded: int = 0
    reversals: int = 0
    voids: int = 0
    faults: int = 0
    tax_flags: int = 0
    unread_records: int = 0
    # What a card game's results rest on
    by_cards: Part = field(default_factory=Part)
    declared: Part = field(default_factory=Part)
    surrendered: Part = field(default_factory=Part)
    # Wagers that have no one edge, and so stay out of the expected hold, its band and the verdict
    unpriced: Part = field(default_factory=Part)
    spread: Spread = field(default_factory=Spread)
    _expected: float | None = 0  # None once any stake has no known odds
    # In neither returned nor hold
    hand_pays: int = 0
    written_off: int = 0

    def expect(self, round_: Hashable, wager: str, run: int, stake: int, odds: Odds | None) -> None:
        if odds is None or self._expected is None:
            self._expected = None
        else:
            self._expected += stake * odds.edge
            self.spread.add(round_, wager, run, stake, odds)

    @property
    def hold(self) -> int:
        return self.staked - self.returned

    @property
    def hold_rate(self) -> float | None:
        return self.hold / self.staked if self.staked else None

    @property
    def expected_hold(self) -> float | None:
        return None if 0 < self.settled == self.unpriced.settled else self._expected

    @property
    def is_mixed(self) -> bool:
        """Its expected hold covers only some of its stakes."""
        return 0 < self.unpriced.settled < self.settled

    @property
    def judged_staked(self) -> int:
        return self.staked - (self.unpriced.staked if self.is_mixed else 0)

    @property
    def judged_hold(self) -> int:
        """The hold to set beside the expected hold."""
        return self.hold - (self.unpriced.staked - self.unpriced.returned if self.is_mixed else 0)

    @property
    def band(self) -> tuple[float, float] | None:
        """Where the hold of fair play falls at least 95 times in 100."""
        margins = self.spread.margins()
        if margins is None or self.expected_hold is None:
            return None
        below, above = margins
        return self.expected_hold - below, min(self.expected_hold + above, self.judged_staked)

    @property
    def verdict(self) -> Verdict:
        if not self.settled:
            return "no-play"
        if self.unpriced.settled == self.settled:
            return "no-edge"
        if self.expected_hold is None:
            return "no-odds"
        band = self.band
        if band is None:
            return "too-few"
        hold = self.judged_hold
        return "below" if hold < band[0] else "above" if hold > band[1] else "within"

    def share(self, cents: float | None) -> float | None:
        """As a fraction of the stakes that are judged."""
        return cents / self.judged_staked if self.staked and cents is not None else None


class Line(NamedTuple):
    """The finest split. Voids, faults and cash belong to no wager, so theirs has no name."""

    table: str
    day: date | None
    wager: str = ""
    paytable: str = ""


@dataclass(frozen=True)
class Source:
    """The record that something stands in."""

    table: str
    journal: str
    record: int
    time: str | None  # ISO 8601, in the report's zone
    estimated: bool


@dataclass(frozen=True)
class TaxFlag(Source):
    spot: int
    wager: str
    stake: int
    returned: int


@dataclass
class Report:
    scope: Scope
    total: Figures = field(default_factory=Figures)
    tables: dict[str, Figures] = field(default_factory=lambda: defaultdict(Figures))
    wagers: dict[tuple[str, str], Figures] = field(default_factory=lambda: defaultdict(Figures))
    days: dict[date | None, Figures] = field(default_factory=lambda: defaultdict(Figures))
    lines: dict[Line, Figures] = field(default_factory=lambda: defaultdict(Figures))
    pays: dict[tuple[str, str], str] = field(default_factory=dict)
    no_edge_reasons: set[str] = field(default_factory=set, kw_only=True)

    tax_flags: list[TaxFlag] = field(default_factory=list)
    voids: list[Source] = field(default_factory=list)
    faults: Counter[tuple[str, str]] = field(default_factory=Counter)  # by table and fault
    latest_faults: dict[tuple[str, str], Source] = field(default_factory=dict)

    cashiers: dict[Line, Cashier] = field(default_factory=lambda: defaultdict(Cashier))
    positions: dict[str, Position] = field(default_factory=dict)  # by journal, as the scope ends

    dice: DiceTally = field(default_factory=DiceTally)

    records: int = 0
    gaps: list[Gap] = field(default_factory=list)
    set_aside: int = 0
    unmatched_reversals: int = 0
    # Counts of settled wagers
    estimated: int = 0
    undated: int = 0
    undated_left_out: int = 0

    journals: dict[str, Figures] = field(default_factory=lambda: defaultdict(Figures))  # by ID
    names: dict[str, str] = field(default_factory=dict)  # the latest of each journal, by its ID
    shared_names: set[str] = field(default_factory=set)  # each of two or more tables

    steps_back: int = 0  # of a clock, on any day

    shifts: list[Shift] = field(default_factory=list)
    dealers: dict[int | None, Takings] = field(default_factory=lambda: defaultdict(Takings))
    exceptions: list[Event] = field(default_factory=list)  # and wrong PINs
    watched: dict[str, Exceptions] = field(default_factory=dict)  # by journal, on any day

    @cached_property
    def fairness(self) -> Fairness:
        return assess(self.dice.samples())

    def title(self, name: str, journal: str) -> str:
        """What every `table` in the report holds."""
        return title_of(name, journal) if name in self.shared_names else name

    def figures_for(self, line: Line) -> list[Figures]:
        """Every line that this one counts toward, itself included."""
        figures = [self.total, self.tables[line.table], self.days[line.day], self.lines[line]]
        return [*figures, self.wagers[line.wager, line.paytable]] if line.wager else figures

    def listed_shifts(self) -> list[Shift]:
        return [each for each in self.shifts if each.is_listed]

    def dealers_in_order(self) -> list[tuple[int | None, Takings]]:
        return sorted(self.dealers.items(), key=lambda each: (each[0] is None, each[0]))

    def days_in_order(self) -> list[tuple[date | None, Figures]]:
        return sorted(self.days.items(), key=lambda each: each[0] or date.max)

    def lines_in_order(self) -> list[tuple[Line, Figures]]:
        """A day with nothing but buy-ins and cash-outs has a line too."""
        return sorted(
            ({line: Figures() for line in self.cashiers} | self.lines).items(),
            key=lambda each: each[0]._replace(day=each[0].day or date.max),
        )
