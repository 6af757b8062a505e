"""The tests and their power. SciPy is slow to load, so import this only with a sample to test."""

import math
from functools import cache

import numpy as np
from scipy import optimize, stats  # type: ignore[import-untyped]

from host_tools.fairness.sample import FACES, Count, Sample

_LEAST_EXPECTED = 10  # in a cell; with fewer, the far tail of chi-square is too thin
_FACE_FREEDOM = 5
# A die that shows one face a share d too often adds this times d squared to chi-square each throw.
_NONCENTRALITY = 6 + 6 / 5

Result = tuple[float, float]  # the statistic, and its p-value


def run_tests(sample: Sample) -> dict[str, Result]:
    totals = np.frombuffer(bytes(sample.totals), np.uint8).astype(float)
    results = {"faces": _chi_square(sample.face_counts())}
    if sample.dice > 1:
        results["totals"] = _chi_square(_pooled(sample.total_counts()))
    if sevens := sample.sevens():
        results["sevens"] = sevens.observed, _sevens_p(sevens.observed, sample.rolls)
    return results | {"runs": _runs(totals - 3.5 * sample.dice), "serial": _serial(totals)}


def lean(sample: Sample) -> Result:
    """The face that refused throws hold most in excess: Fisher's exact test, times six faces."""
    seen = sample.read + sample.keyed
    keyed = np.array([sample.keyed[face] for face in FACES])
    shown = [seen[face] for face in FACES]
    tails = stats.hypergeom.sf(keyed - 1, seen.total(), shown, keyed.sum())
    return FACES[tails.argmin()], min(1.0, len(FACES) * float(tails.min()))


def power(rolls: int, dice: int, share: float, level: float) -> float:
    """The chance that the test of faces catches one die that shows one face with this share."""
    return _power_at(rolls * _gain(dice, share), level)


def rolls_needed(dice: int, share: float, level: float, wanted_power: float) -> int:
    return math.ceil(_noncentrality_for(wanted_power, level) / _gain(dice, share))


def detectable_share(rolls: int, dice: int, level: float, wanted_power: float) -> float:
    needed = _noncentrality_for(wanted_power, level)
    return 1 / 6 + math.sqrt(needed * dice / (rolls * _NONCENTRALITY))


def _gain(dice: int, share: float) -> float:
    """The fair dice of the throw dilute the loaded one."""
    return _NONCENTRALITY * (share - 1 / 6) ** 2 / dice


def _power_at(noncentrality: float, level: float) -> float:
    critical = stats.chi2.isf(level, _FACE_FREEDOM)
    return float(stats.ncx2.sf(critical, _FACE_FREEDOM, noncentrality))


@cache
def _noncentrality_for(wanted_power: float, level: float) -> float:
    return float(optimize.brentq(lambda each: _power_at(each, level) - wanted_power, 0.01, 500))


def _chi_square(counts: list[Count]) -> Result:
    statistic = sum((each.observed - each.expected) ** 2 / each.expected for each in counts)
    return statistic, float(stats.chi2.sf(statistic, len(counts) - 1))


def _pooled(counts: list[Count]) -> list[Count]:
    """Folds the rare totals at each end inward."""
    for _ in ("low end", "high end"):
        while counts[0].expected < _LEAST_EXPECTED:
            end, inner, *rest = counts
            both = Count(inner.value, end.observed + inner.observed, end.expected + inner.expected)
            counts = [both, *rest]
        counts = counts[::-1]
    return counts


def _sevens_p(sevens: int, rolls: int) -> float:
    """Exact: twice the nearer tail."""
    tails = stats.binom.cdf(sevens, rolls, 1 / 6), stats.binom.sf(sevens - 1, rolls, 1 / 6)
    return min(1.0, 2 * float(min(tails)))


def _runs(deviations: np.ndarray) -> Result:
    """Wald and Wolfowitz, on high and low totals. Too few runs give a negative score."""
    high = deviations[deviations != 0] > 0
    count, highs = len(high), int(high.sum())
    pairs = 2 * highs * (count - highs)
    if pairs <= count:
        return 0.0, 1.0  # no order to judge; the test of totals sees dice like these
    excess = 1 + int(np.count_nonzero(high[1:] != high[:-1])) - (1 + pairs / count)
    deviation = math.sqrt(pairs * (pairs - count) / (count**2 * (count - 1)))
    score = math.copysign(max(abs(excess) - 0.5, 0), excess) / deviation
    return score, float(2 * stats.norm.sf(abs(score)))


def _serial(totals: np.ndarray) -> Result:
    """The correlation of each total with the next, which chance centres on -1/n."""
    count = len(totals)
    centred = totals - totals.mean()
    if not centred.any():
        return 0.0, 1.0
    correlation = float((centred[1:] * centred[:-1]).sum() / (centred**2).sum())
    score = (correlation + 1 / count) * math.sqrt(count)
    return correlation, float(2 * stats.norm.sf(abs(score)))
