"""A wager's figures under one paytable, per unit staked, and what an operator should notice."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from host_tools.odds.estimate import Interval, Sample
from host_tools.odds.filed import FILED_HIT_FREQUENCY_PERCENT, FiledFigure
from host_tools.odds.steps import COME_OUT
from host_tools.rules.config import Config
from host_tools.rules.limits import STANDARD, limits_of
from host_tools.rules.paytable import Pay, Paytable

_ABSURD_EDGE = 0.5  # filed paytables stay under half of this


def percent(share: Fraction | float) -> str:
    return f"{float(share):.4%}"


def moment(point: int) -> str:
    return f"with the point on {point}" if point else "on a come-out"


class Reading(NamedTuple):
    """What a craps wager's terms say, for its designer to hold against what was meant."""

    markers: tuple[tuple[str, str], ...] = ()  # names and needs in words, unless it is built in
    never_paid: tuple[str, ...] = ()  # a warning for each such award
    slips: tuple[str, ...] = ()

    @property
    def warnings(self) -> list[str]:
        return [*self.never_paid, *self.slips]


class NoSheet(NamedTuple):
    """A wager that has no exact odds."""

    title: str
    reason: str
    is_past_the_bound: bool = False
    reading: Reading = Reading()

    @property
    def notes(self) -> list[str]:
        return self.reading.warnings


class Cap(NamedTuple):
    """A limit on one win, and the stakes that can meet it, in cents."""

    max_win: int
    stakes: dict[str, tuple[int, int]]  # the least and the greatest, by the name of their limits

    @property
    def max_stake(self) -> int:
        return self.stakes[STANDARD][1]


def cap_of(config: Config, wager: str, max_win: int | None) -> Cap | None:
    stakes = {name: limits[wager] for name, limits in limits_of(config).items()}
    return None if max_win is None else Cap(max_win, stakes)


@dataclass(frozen=True)
class Level:
    level: int
    chance: Fraction  # of settling at exactly this level
    pay: Pay | None  # None if it loses
    name: str | None = None  # if the level is a class or a marker, and not a count
    hands: int | None = None  # the deals that give it, in a card game
    most_returned: Fraction | None = None  # in stakes, under a cap
    is_never_paid: bool = False

    @property
    def stakes_returned(self) -> Fraction:
        posted = Fraction(self.pay.stakes_returned if self.pay else 0)
        return posted if self.most_returned is None else min(posted, self.most_returned)

    @property
    def expected_return(self) -> Fraction:
        return self.chance * self.stakes_returned


@dataclass(frozen=True)
class ParSheet:
    title: str
    counts: str  # what a level is a count of
    paytable: Paytable
    levels: tuple[Level, ...]  # every level, the losing ones too, lowest first
    crapless_odds: bool = False  # crapless points give this wager other chances than were filed
    cap: Cap | None = None  # the figures leave it out, until `at_stake` applies it
    expected_rolls: Fraction | None = None  # at craps
    reading: Reading = field(default_factory=Reading)
    # The levels are those of a wager placed on a come-out. These leave the cap out.
    edges_by_point: dict[int, Fraction] = field(default_factory=dict)
    samples: dict[int, Sample] = field(default_factory=dict)  # by point, if it is an estimate

    def at_stake(self, cents: int) -> "ParSheet":
        """The sheet for one stake, with each win cut to the cap. Still per unit staked."""
        if self.cap is None:
            return self
        most = 1 + Fraction(self.cap.max_win, cents)
        return replace(
            self, levels=tuple(replace(each, most_returned=most) for each in self.levels)
        )

    @property
    def at_max_stake(self) -> "ParSheet | None":
        """The sheet for the greatest standard stake, if the cap cuts any of its wins."""
        if self.cap is None:
            return None
        capped = self.at_stake(self.cap.max_stake)
        return capped if capped.expected_return < self.expected_return else None

    @property
    def expected_return(self) -> Fraction:
        return sum((level.expected_return for level in self.levels), Fraction(0))

    @property
    def house_edge(self) -> Fraction:
        return 1 - self.expected_return

    @property
    def edges(self) -> dict[int, Fraction]:
        """By the point at which the wager is placed."""
        return {COME_OUT: self.house_edge, **self.edges_by_point}

    @property
    def worst_point(self) -> int:
        """For the house."""
        edges = self.edges
        return min(edges, key=edges.__getitem__)

    def edge_interval(self, point: int = COME_OUT) -> Interval:
        """Only an estimate has one."""
        possible = [each for each in self.levels if not each.is_never_paid]
        return self.samples[point].edge_interval({e.level: e.stakes_returned for e in possible})

    @property
    def hit_interval(self) -> Interval:
        hits = [each.level for each in self.levels if each.stakes_returned]
        return self.samples[COME_OUT].chance_interval(hits)

    @property
    def hit_frequency(self) -> Fraction:
        return sum((level.chance for level in self.levels if level.stakes_returned), Fraction(0))

    @property
    def variance(self) -> Fraction:
        mean_square = sum(level.chance * level.stakes_returned**2 for level in self.levels)
        return mean_square - self.expected_return**2

    @property
    def standard_deviation(self) -> float:
        """The one figure that is not exact, as it is a square root."""
        return math.sqrt(self.variance)

    @property
    def label(self) -> str:
        return self.paytable.name or "house's own paytable, not filed"

    @property
    def filed_edge(self) -> FiledFigure | None:
        return self._filed(self.paytable.filed_edge_percent)

    @property
    def filed_hit_frequency(self) -> FiledFigure | None:
        return self._filed(FILED_HIT_FREQUENCY_PERCENT.get(self.paytable.name or ""))

    @property
    def favours_player(self) -> bool | None:
        """At any moment when it is open. None if it is an estimate that cannot tell."""
        if not self.samples:
            return self.edges[self.worst_point] < 0
        lows, highs = zip(*map(self.edge_interval, self.samples), strict=True)
        return True if min(highs) < 0 else None if min(lows) < 0 else False

    @property
    def alarm(self) -> str | None:
        if self.favours_player is None:
            return (
                "The player may have the edge: the estimate cannot rule it out. Simulate more"
                " wagers, or lower the awards."
            )
        if not self.favours_player:
            return None
        loss = f"{'about ' if self.samples else ''}{percent(-self.edges[self.worst_point])}"
        when = f" {moment(self.worst_point)}" if self.edges_by_point else ""
        cap = ", before max_win cuts any win" if self.cap else ""
        return f"The player has the edge: the house loses {loss} of what is staked{when}{cap}."

    @property
    def warnings(self) -> list[str]:
        return [self.alarm, *self.notes] if self.alarm else self.notes

    @property
    def notes(self) -> list[str]:
        """The warnings other than the alarm."""
        name, edge = self.paytable.name, self.house_edge
        warnings = self.reading.warnings
        if name is None and self._least_edge > _ABSURD_EDGE:
            keeps = f"The house keeps over {_ABSURD_EDGE:.0%} of what is staked."
            needs = " and that each marker needs what was meant" if self.reading.markers else ""
            warnings.append(f"{keeps} Check the awards{needs}.")
        if name is None:
            warnings.append("This paytable is the house's own and is not filed.")
        elif self.crapless_odds:
            warnings.append(
                f"{name} is filed for standard craps, with an edge of"
                f" {self.paytable.filed_edge_percent}%. On a crapless table its edge is"
                f" {'about ' if self.samples else ''}{percent(edge)}. Give this table its own pays."
            )
        if self.filed_edge and not self.filed_edge.agrees_with(edge):
            warnings.append(
                f"The filed edge of {name} is {self.filed_edge}, but its odds give"
                f" {percent(edge)}. The table pays the odds as printed."
            )
        filed_hits = self.filed_hit_frequency
        if filed_hits and not filed_hits.agrees_with(self.hit_frequency):
            warnings.append(self._hit_frequency_warning(filed_hits))
        return warnings

    @property
    def _least_edge(self) -> Fraction | float:
        """At any moment when it is open; of an estimate, the least that it allows."""
        lows = [self.edge_interval(point)[0] for point in self.samples]
        return min(lows) if lows else self.edges[self.worst_point]

    def _filed(self, figure: str | None) -> FiledFigure | None:
        # The filings' figures describe standard craps, so they say nothing of crapless odds.
        # An estimate has too few digits to agree or differ.
        return FiledFigure(figure) if figure and not (self.crapless_odds or self.samples) else None

    def _hit_frequency_warning(self, filed: FiledFigure) -> str:
        warning = (
            f"The filed hit frequency is {filed}, but the exact one is"
            f" {percent(self.hit_frequency)}."
        )
        if filed.agrees_with(self.hit_frequency - self.levels[-1].chance):
            warning += " The filed figure leaves out the top award."
        return warning
