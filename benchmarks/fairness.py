"""The report's false alarms on simulated fair dice, and its power against a loaded die
and against a dice head that refuses one face more than the others.
"""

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
    (2, 100, 2, 3), (1, 100, 1, 1), (1, 300, 1, 1), (1, 5000, 1, 1), (4, 100, 1, 1),
    (5, 100, 1, 1), (5, 300, 1, 1), (5, 5000, 1, 1), (6, 100, 1, 1),
)  # fmt: skip
LOADED_ROLLS = (500, 1000, 2000, 4000, 6000, 10_000)
# (dice, rolls, the chance that the head refuses a die, and that for a one)
EVEN_HEADS = ((2, 100, 0.1, 0.1), (2, 1000, 0.025, 0.025), (3, 5000, 0.1, 0.1))
LEANING_HEADS = (
    (2, 100, 0.1, 0.64), (2, 300, 0.1, 0.64), (2, 1000, 0.025, 0.1), (2, 3000, 0.025, 0.1),
    (2, 3000, 0.025, 0.05), (2, 10_000, 0.025, 0.05),
)  # fmt: skip
MOST_OVERSTATED = 0.05  # the stated power may pass the measured by this much


def thrown(generator: np.random.Generator, dice: int, rolls: int, share: float = 1 / 6) -> Sample:
    """The first die shows a 6 with this share."""
    faces = generator.integers(1, 7, (rolls, dice))
    faces[:, 0] = generator.choice(6, rolls, p=[(1 - share) / 5] * 5 + [share]) + 1
    return _sample_of(faces)


def _sample_of(faces: np.ndarray) -> Sample:
    return Sample(faces.shape[1], faces=_counted(faces), totals=bytearray(faces.sum(1).tolist()))


def _counted(faces: np.ndarray) -> Counter[int]:
    return Counter(dict(enumerate(np.bincount(faces.ravel()).tolist())))


def head_alarms(case: tuple[int, int, float, float], reports: int) -> tuple[float, float]:
    """The shares of reports with any alarm, and with a lean. Each refused throw is keyed."""
    dice, rolls, usual, for_a_one = case
    generator = np.random.default_rng([dice, rolls])
    alarms = leans = 0
    for _ in range(reports):
        faces = generator.integers(1, 7, (rolls, dice))
        refused = (generator.random(faces.shape) < np.where(faces == 1, for_a_one, usual)).any(1)
        sample = _sample_of(faces)
        sample.read, sample.keyed = _counted(faces[~refused]), _counted(faces[refused])
        fairness = assess([sample])
        face = fairness.assessments[0].leans_to
        alarms += fairness.alarm
        leans += face is not None if usual == for_a_one else face == 1
    return alarms / reports, leans / reports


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
    cases = len(FAIR_CASES + LOADED_ROLLS + EVEN_HEADS + LEANING_HEADS)
    with progress_bar("Simulating", cases) as advance:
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
        for head in EVEN_HEADS + LEANING_HEADS:
            is_even = head in EVEN_HEADS
            rate, leans = head_alarms(head, FAIR_REPORTS if is_even else LOADED_REPORTS)
            missed |= is_even and rate > FALSE_ALARM_RATE
            name = "{} dice, {:,} rolls, {:.1%} of dice refused and {:.1%} of ones".format(*head)
            print(f"{name}: {rate:.2%} alarm, {leans:.2%} for a lean", flush=True)
            advance(1)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
