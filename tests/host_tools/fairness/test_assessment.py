import random

import pytest
from scipy import stats

from benchmarks.fairness import false_alarms, measured_and_stated_power
from host_tools.fairness import FALSE_ALARM_RATE, Sample, assess, wording


def fair(rolls, seed=1):
    generator = random.Random(seed)
    return [(generator.randint(1, 6), generator.randint(1, 6)) for _ in range(rolls)]


def sample_of(throws):
    sample = Sample(2)
    for throw in throws:
        sample.add(throw)
    return sample


def outcomes(throws):
    return {each.test: each for each in assess([sample_of(throws)]).assessments[0].outcomes}


def alarms(throws):
    return {name for name, each in outcomes(throws).items() if each.alarm}


def test_the_order_within_a_throw_changes_nothing():
    throws = fair(800)
    assert outcomes(throws) == outcomes(map(sorted, throws))
    assert not alarms(sorted(throw, reverse=True) for throw in throws)


def test_faces_agree_with_scipys_own_test():
    throws = fair(500)
    counts = [sum(throw.count(face) for throw in throws) for face in range(1, 7)]
    assert outcomes(throws)["faces"].p_value == pytest.approx(stats.chisquare(counts).pvalue)


def test_each_kind_of_unfairness_trips_its_own_tests():
    throws = fair(1200)
    assert alarms(sorted(throws, key=sum)) == {"runs", "serial"}
    opposite = [(a, 7 - a) if index % 6 == 0 else (a, b) for index, (a, b) in enumerate(throws)]
    assert alarms(opposite) == {"totals", "sevens"}
    assert alarms([(3, 4)] * 100) == {"faces", "totals", "sevens"}


def test_small_samples_say_so_and_take_no_share_of_the_rate():
    small, enough = sample_of(fair(99)), sample_of(fair(100))
    fairness = assess([small, enough])
    assert [each.verdict for each in fairness.assessments] == ["too-few", "no-alarm"]
    assert all("too small" in wording.findings(each)[-1] for each in fairness.assessments)
    assert fairness.level == pytest.approx(assess([enough] * 4).level * 4)


@pytest.mark.parametrize("case", [(2, 100, 1, 1), (3, 1000, 1, 1)])
def test_fair_dice_alarm_no_more_often_than_stated(case):
    reports = 600
    assert false_alarms(case, reports) * reports <= stats.binom.isf(0.01, reports, FALSE_ALARM_RATE)


def test_the_stated_power_is_the_measured_one():
    measured, stated = measured_and_stated_power(4000, 300)
    assert stated - 0.05 <= measured <= stated + 0.12
