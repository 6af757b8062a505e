"""Judges all of a report's samples together, so that one false-alarm rate covers them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from host_tools.fairness.sample import Sample

FALSE_ALARM_RATE = 0.01
FEWEST_ROLLS = 100
LOADED_SHARE = 0.2  # the yardstick: one die shows one face this often
WANTED_POWER = 0.8
# Most p-values are approximate, so a part of the rate is kept back for their error.
_RATE_SPENT = 0.75 * FALSE_ALARM_RATE

Verdict = Literal["alarm", "no-alarm", "too-few"]


@dataclass(frozen=True)
class Outcome:
    test: str
    statistic: float
    p_value: float
    alarm: bool


@dataclass(frozen=True)
class Reach:
    """What a sample of this size could detect, in this report."""

    power: float  # against LOADED_SHARE
    rolls_needed: int  # to have WANTED_POWER against LOADED_SHARE
    detectable_share: float  # with WANTED_POWER


@dataclass(frozen=True)
class Assessment:
    sample: Sample
    outcomes: Sequence[Outcome] = ()
    reach: Reach | None = None

    @property
    def verdict(self) -> Verdict:
        if not self.outcomes:
            return "too-few"
        return "alarm" if any(each.alarm for each in self.outcomes) else "no-alarm"


@dataclass(frozen=True)
class Fairness:
    assessments: list[Assessment]
    tests: int = 0
    level: float | None = None  # a p-value below this is an alarm

    @property
    def alarm(self) -> bool:
        return any(each.verdict == "alarm" for each in self.assessments)


def assess(samples: Sequence[Sample]) -> Fairness:
    """Bonferroni's bound holds however the tests overlap, as a table and its sets do."""
    if all(sample.rolls < FEWEST_ROLLS for sample in samples):
        return Fairness([Assessment(sample) for sample in samples])
    from host_tools.fairness import statistics

    results = [statistics.run_tests(each) if each.rolls >= FEWEST_ROLLS else {} for each in samples]
    tests = sum(map(len, results))
    level = _RATE_SPENT / tests
    assessments = []
    for sample, result in zip(samples, results, strict=True):
        outcomes = [Outcome(name, value, p, p < level) for name, (value, p) in result.items()]
        assessments.append(Assessment(sample, outcomes, _reach(sample, level) if result else None))
    return Fairness(assessments, tests, level)


def _reach(sample: Sample, level: float) -> Reach:
    from host_tools.fairness import statistics

    return Reach(
        statistics.power(sample.rolls, sample.dice, LOADED_SHARE, level),
        statistics.rolls_needed(sample.dice, LOADED_SHARE, level, WANTED_POWER),
        statistics.detectable_share(sample.rolls, sample.dice, level, WANTED_POWER),
    )
