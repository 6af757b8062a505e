import random
from collections import Counter

import pytest
from scipy import stats

from benchmarks.fairness import false_alarms, head_alarms, measured_and_stated_power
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


@pytest.mark.parametrize("case", [(2, 100, 1, 1), (3, 1000, 1, 1), (1, 300, 1, 1), (5, 100, 1, 1)])
def test_fair_dice_alarm_no_more_often_than_stated(case):
    reports = 600
    assert false_alarms(case, reports) * reports <= stats.binom.isf(0.01, reports, FALSE_ALARM_RATE)


def watched(read, keyed):
    sample = sample_of(read + keyed)
    sample.read, sample.keyed = (Counter(sum(each, ())) for each in (read, keyed))
    return assess([sample])


def test_the_lean_agrees_with_fishers_test_and_shares_the_reports_rate():
    read, keyed = fair(300), [(5, 5)] * 15 + fair(20, seed=2)
    fairness = watched(read, keyed)
    (assessment,) = fairness.assessments
    fives = [sum(throws, ()).count(5) for throws in (keyed, read)]
    exact = stats.fisher_exact([fives, [70 - fives[0], 600 - fives[1]]], "greater").pvalue
    assert assessment.outcomes[-1].p_value == pytest.approx(6 * exact)
    assert assessment.leans_to == 5
    assert fairness.tests == 6 and fairness.tests * fairness.level <= FALSE_ALARM_RATE


def test_loaded_dice_are_not_blamed_on_the_head():
    throws = [(6, second) for _, second in fair(600)]
    (assessment,) = watched(throws[:500], throws[500:]).assessments
    assert (assessment.verdict, assessment.leans_to) == ("alarm", None)


def test_too_few_rolls_stay_too_few_when_only_the_refusals_were_tested():
    (assessment,) = watched(fair(20), fair(10, seed=2)).assessments
    assert (len(assessment.outcomes), assessment.verdict) == (1, "too-few")
    assert not watched(fair(20), fair(9)).tests


def test_an_even_head_seldom_alarms_and_one_that_refuses_ones_is_caught():
    reports = 300
    alarms, _ = head_alarms((2, 300, 0.1, 0.1), reports)
    assert alarms * reports <= stats.binom.isf(0.01, reports, FALSE_ALARM_RATE)
    assert head_alarms((2, 300, 0.1, 0.64), 50)[1] > 0.9


def test_the_stated_power_is_the_measured_one():
    measured, stated = measured_and_stated_power(4000, 300)
    assert stated - 0.05 <= measured <= stated + 0.12
