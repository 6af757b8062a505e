"""How far chance alone can move the hold, given that wagers share dice.

A *run* is the wagers of one kind that overlap in time, and a *round* is the runs that overlap.
Whatever overlaps is taken as perfectly correlated, which is the cautious reading where it is only
partly so: deviations add. Whatever does not overlap is independent: variances add.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from statistics import NormalDist

from host_tools.report.pricing import Odds

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
# Past these, one top award outweighs the rest, and a band from moments cannot be trusted.
_MOST_SKEWNESS = 1.5
_FEWEST_ROUNDS = 30


@dataclass(slots=True)
class _Runs:
    """One kind of wager in the present round: the moments of past runs, and the present run."""

    run: int
    variance: float = 0
    third_moment: float = 0
    deviation: float = 0
    tail: float = 0

    def moments(self) -> tuple[float, float]:
        return self.variance + self.deviation**2, self.third_moment + self.tail**3


class Spread:
    """Takes stakes in the order in which they settled, one journal after another."""

    def __init__(self) -> None:
        self.rounds = 0
        self._round: Hashable = None
        self._runs: dict[str, _Runs] = {}
        self._variance = 0.0
        self._third_moment = 0.0

    def add(self, round_: Hashable, wager: str, run: int, stake: int, odds: Odds) -> None:
        if round_ != self._round:
            self._variance, self._third_moment = self._moments()
            self._round, self._runs = round_, {}
            self.rounds += 1
        runs = self._runs.setdefault(wager, _Runs(run))
        if runs.run != run:
            runs = self._runs[wager] = _Runs(run, *runs.moments())
        runs.deviation += stake * odds.deviation
        runs.tail += stake * odds.tail

    @property
    def deviation(self) -> float:
        """In cents."""
        return math.sqrt(self._moments()[0])

    def margins(self) -> tuple[float, float] | None:
        """The cents below and above the expected hold, or None if the sample is too small."""
        variance, third_moment = self._moments()
        if self.rounds < _FEWEST_ROUNDS or not variance:
            return None
        skewness = third_moment / variance**1.5
        if skewness > _MOST_SKEWNESS:
            return None
        # Cornish and Fisher's term lengthens the players' side, where the rare large wins lie. It
        # would shorten the house's side too, but is not exact enough to be trusted with that.
        deviation = math.sqrt(variance)
        return (_Z + skewness * (_Z**2 - 1) / 6) * deviation, _Z * deviation

    def _moments(self) -> tuple[float, float]:
        moments = [runs.moments() for runs in self._runs.values()]
        deviation = sum(math.sqrt(variance) for variance, _ in moments)
        tail = sum(math.cbrt(third_moment) for _, third_moment in moments)
        return self._variance + deviation**2, self._third_moment + tail**3
