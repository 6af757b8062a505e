"""The geometry of the page's charts. The template draws it.

Across is in percent of the width, and down in pixels.
"""

import math
from dataclasses import dataclass
from datetime import date

from host_tools.fairness.sample import Count
from host_tools.report.model import Figures, Report

HEIGHT = 250
TOP, BOTTOM = 10, HEIGHT - 26
_MOST_DAY_LABELS = 6
_WIDEST_BAR = 5


@dataclass(frozen=True)
class Axis:
    """Maps values onto the chart, with round ticks that take in zero and every value."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def around(cls, values: list[float], start: float, end: float, least: float) -> "Axis":
        low, high = min([0, *values]), max([least, *values])
        rough = (high - low) / 5
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
        steps = range(math.floor(low / step), math.ceil(high / step) + 1)
        return cls([each * step for each in steps], start, end)

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


@dataclass(frozen=True)
class Column:
    day: date
    figures: Figures
    x: float
    labelled: bool


@dataclass(frozen=True)
class DayChart:
    """Hold in cents for each gaming day. Days without play keep their place."""

    axis: Axis
    columns: list[Column]
    bar: float


def day_chart(report: Report) -> DayChart | None:
    days = [(day, figures) for day, figures in report.days_in_order() if day and figures.settled]
    if not days:
        return None
    first = days[0][0]
    pitch = 100 / ((days[-1][0] - first).days + 1)
    columns = []
    labelled_at = -math.inf
    for day, figures in days:
        x = round(((day - first).days + 0.5) * pitch, 2)
        labelled = x - labelled_at >= 100 / _MOST_DAY_LABELS and x < 85
        labelled_at = x if labelled else labelled_at
        columns.append(Column(day, figures, x, labelled))
    values = [value for _, figures in days for value in _values(figures)]
    bar = round(min(max(pitch * 0.4, 0.1), _WIDEST_BAR), 2)
    return DayChart(Axis.around(values, BOTTOM, TOP, least=1000), columns, bar)


def rate_axis(rows: list[tuple[str, Figures]]) -> Axis:
    """For hold as a share of the stakes, to the right of each row's name."""
    rates = [value / each.staked for _, each in rows if each.staked for value in _values(each)]
    return Axis.around(rates, 0, 100, least=0.1)


def short_percent(tick: float) -> str:
    """Short enough to stand beside the next: a rare top award makes rates of many thousands."""
    return f"{tick:,.0%}" if abs(tick) < 100 else f"{tick / 10:,.0f}k%"


@dataclass(frozen=True)
class CountColumn:
    count: Count
    x: float
    low: float
    high: float


@dataclass(frozen=True)
class CountChart:
    """How often each face or total came, with two standard deviations around its expectation."""

    axis: Axis
    columns: list[CountColumn]
    bar: float


def count_chart(counts: list[Count], sample_size: int) -> CountChart:
    pitch = 100 / len(counts)
    columns = []
    for index, count in enumerate(counts):
        x, expected = round((index + 0.5) * pitch, 1), count.expected
        margin = 2 * math.sqrt(expected * (1 - expected / sample_size))
        columns.append(CountColumn(count, x, max(expected - margin, 0), expected + margin))
    values = [max(each.high, each.count.observed) for each in columns]
    return CountChart(Axis.around(values, BOTTOM, TOP, least=5), columns, round(pitch * 0.4, 1))


def marks(figures: Figures) -> list[float]:
    """The expected hold and the band's two ends, where known, to set beside the whole hold."""
    unjudged = figures.hold - figures.judged_hold
    known = [figures.expected_hold, *(figures.band or ())]
    return [cents + unjudged for cents in known if cents is not None]


def _values(figures: Figures) -> list[float]:
    return [figures.hold, *marks(figures)]
