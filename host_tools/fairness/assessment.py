"""Judges all of a report's samples together, so that one false-alarm rate covers them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from host_tools.fairness.sample import Sample

FALSE_ALARM_RATE = 0.01
FEWEST_ROLLS = 100
FEWEST_REFUSED = 10  # throws keyed after a refusal, and as many read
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
        if any(each.alarm for each in self.outcomes):
            return "alarm"
        return "no-alarm" if any(each.test != "refusals" for each in self.outcomes) else "too-few"

    @property
    def leans_to(self) -> int | None:
        """The face that the dice head refuses too often."""
        leans = (each for each in self.outcomes if each.test == "refusals" and each.alarm)
        return next((int(each.statistic) for each in leans), None)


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
    results = list(map(_results, samples))
    tests = sum(map(len, results))
    if not tests:
        return Fairness([Assessment(sample) for sample in samples])
    level = _RATE_SPENT / tests
    assessments = []
    for sample, result in zip(samples, results, strict=True):
        outcomes = [Outcome(name, value, p, p < level) for name, (value, p) in result.items()]
        reach = _reach(sample, level) if "faces" in result else None
        assessments.append(Assessment(sample, outcomes, reach))
    return Fairness(assessments, tests, level)


def _results(sample: Sample) -> dict[str, tuple[float, float]]:
    has_rolls = sample.rolls >= FEWEST_ROLLS
    has_refusals = min(sample.keyed.total(), sample.read.total()) >= FEWEST_REFUSED * sample.dice
    if not (has_rolls or has_refusals):
        return {}
    from host_tools.fairness import statistics

    results = statistics.run_tests(sample) if has_rolls else {}
    return results | ({"refusals": statistics.lean(sample)} if has_refusals else {})


def _reach(sample: Sample, level: float) -> Reach:
    from host_tools.fairness import statistics

    return Reach(
        statistics.power(sample.rolls, sample.dice, LOADED_SHARE, level),
        statistics.rolls_needed(sample.dice, LOADED_SHARE, level, WANTED_POWER),
        statistics.detectable_share(sample.rolls, sample.dice, level, WANTED_POWER),
    )
