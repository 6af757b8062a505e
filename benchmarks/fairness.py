"""The report's false alarms on simulated fair dice, and its power against a loaded die."""

import sys
from collections import Counter

import numpy as np

from host_tools.fairness import FALSE_ALARM_RATE, Fairness, Sample, assess
from host_tools.fairness.assessment import LOADED_SHARE
from host_tools.output.progress import progress_bar

FAIR_REPORTS, LOADED_REPORTS = 5000, 1000
# (dice, rolls of each set, tables, sets at each table)
FAIR_CASES = (
    (2, 100, 1, 1), (2, 360, 1, 1), (2, 5000, 1, 1), (3, 100, 1, 1), (3, 2000, 1, 1),
    (2, 100, 2, 3),
)  # fmt: skip
LOADED_ROLLS = (500, 1000, 2000, 4000, 6000, 10_000)
MOST_OVERSTATED = 0.05  # the stated power may pass the measured by this much


def thrown(generator: np.random.Generator, dice: int, rolls: int, share: float = 1 / 6) -> Sample:
    """The first die shows a 6 with this share."""
    faces = generator.integers(1, 7, (rolls, dice))
    faces[:, 0] = generator.choice(6, rolls, p=[(1 - share) / 5] * 5 + [share]) + 1
    counts = Counter(dict(enumerate(np.bincount(faces.ravel()).tolist())))
    return Sample(dice, faces=counts, totals=bytearray(faces.sum(axis=1).tolist()))


def fair_report(
    generator: np.random.Generator, dice: int, rolls: int, tables: int, sets: int
) -> Fairness:
    samples = []
    for _ in range(tables):
        parts = [thrown(generator, dice, rolls) for _ in range(sets)]
        samples += parts
        if sets > 1:
            faces = sum((each.faces for each in parts), Counter[int]())
            totals = bytearray().join(each.totals for each in parts)
            samples.append(Sample(dice, faces=faces, totals=totals))
    return assess(samples)


def false_alarms(case: tuple[int, int, int, int], reports: int) -> float:
    generator = np.random.default_rng(case)
    return sum(fair_report(generator, *case).alarm for _ in range(reports)) / reports


def measured_and_stated_power(rolls: int, reports: int) -> tuple[float, float]:
    generator = np.random.default_rng(rolls)
    results = [assess([thrown(generator, 2, rolls, LOADED_SHARE)]) for _ in range(reports)]
    reach = results[0].assessments[0].reach
    assert reach
    return sum(each.alarm for each in results) / reports, reach.power


def main() -> int:
    missed = False
    with progress_bar("Simulating", len(FAIR_CASES) + len(LOADED_ROLLS)) as advance:
        for case in FAIR_CASES:
            rate = false_alarms(case, FAIR_REPORTS)
            missed |= rate > FALSE_ALARM_RATE
            name = "{} fair dice, {:,} rolls a set, {} table(s) of {} set(s)".format(*case)
            print(f"{name}: {rate:.2%} alarm (target: at most {FALSE_ALARM_RATE:.0%})", flush=True)
            advance(1)
        for rolls in LOADED_ROLLS:
            measured, stated = measured_and_stated_power(rolls, LOADED_REPORTS)
            missed |= measured < stated - MOST_OVERSTATED
            print(
                f"one face at {LOADED_SHARE:.0%}, {rolls:,} rolls: {measured:.1%} caught "
                f"(target: the stated {stated:.1%}, less at most {MOST_OVERSTATED:.0%})",
                flush=True,
            )
            advance(1)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
