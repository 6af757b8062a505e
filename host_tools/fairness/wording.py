"""The words about dice that the terminal and the page share."""

from collections.abc import Mapping

from host_tools.fairness.assessment import (
    FALSE_ALARM_RATE,
    FEWEST_ROLLS,
    LOADED_SHARE,
    WANTED_POWER,
    Assessment,
    Fairness,
)
from host_tools.fairness.sample import Sample
from host_tools.fairness.tally import Handling

VERDICTS = {"alarm": "ALARM", "no-alarm": "no alarm", "too-few": "too few to test"}
TEST_HEADINGS = ("Test", "Statistic", "p-value", "Verdict")
HANDLING_HEADINGS = ("Table", "Throws", "Count")
_TESTS = {
    "faces": ("Faces, chi-square", "{:,.1f}"),
    "totals": ("Totals, chi-square", "{:,.1f}"),
    "sevens": ("Sevens, binomial", "{:,.0f}"),
    "runs": ("Runs of high and low, z", "{:+.2f}"),
    "serial": ("Serial correlation, r", "{:+.3f}"),
}


def title(sample: Sample) -> str:
    name = sample.table or "The list"
    name += f", dice set {sample.dice_set}" if sample.dice_set else ""
    return f"{name}: {sample.rolls:,} roll{'s' * (sample.rolls != 1)} of {sample.dice} dice"


def outcome_rows(assessment: Assessment) -> list[tuple[str, ...]]:
    return [
        (
            _TESTS[each.test][0],
            _TESTS[each.test][1].format(each.statistic),
            f"{each.p_value:.2g}" if each.p_value >= 1e-12 else "under 1e-12",
            VERDICTS["alarm" if each.alarm else "no-alarm"],
        )
        for each in assessment.outcomes
    ]


def findings(assessment: Assessment) -> list[str]:
    """The sevens, and what the sample can and cannot show."""
    lines = []
    if sevens := assessment.sample.sevens():
        lines.append(f"Sevens: {sevens.observed:,}, against {sevens.expected:,.1f} expected.")
    reach = assessment.reach
    if reach is None:
        return [*lines, f"The sample is too small to test: that takes {FEWEST_ROLLS} rolls."]
    chance = f"about {reach.power:.0%}" if 0.01 <= reach.power <= 0.99 else None
    chance = chance or ("under 1%" if reach.power < 0.5 else "over 99%")
    lines.append(
        f"This many rolls would catch one die with one face at {reach.detectable_share:.1%} "
        f"(fair is 16.7%) {WANTED_POWER:.0%} of the time, and one at {LOADED_SHARE:.0%} "
        f"{chance} of the time."
    )
    if reach.power < WANTED_POWER and assessment.verdict != "alarm":
        lines.append(
            f"The sample is too small to rule out a face at {LOADED_SHARE:.0%}: that takes about "
            f"{round(reach.rolls_needed, -2):,} rolls."
        )
    return lines


def summary(fairness: Fairness) -> str:
    if not fairness.tests:
        return "Too few rolls to test the dice."
    alarms = sum(each.alarm for one in fairness.assessments for each in one.outcomes)
    verdict = f"ALARM in {alarms} of" if alarms else "No alarm in"
    advice = " Inspect the dice, the shaker and how the rolls were entered." if alarms else ""
    return (
        f"{verdict} {fairness.tests:,} tests. Fair dice raise any alarm in at most 1 report in "
        f"{1 / FALSE_ALARM_RATE:.0f}, as a test alarms only at a p-value under "
        f"{fairness.level:.2g}.{advice}"
    )


def handling_rows(tables: Mapping[str, Handling]) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for table, each in sorted(tables.items()):
        counts = {
            **{f"counted, from {name}": count for name, count in each.sources.most_common()},
            "voided": each.voided,
            "left out: faces that no die has": each.impossible,
            **{f"no roll: {cause}": count for cause, count in each.no_rolls.most_common()},
            **{f"read refused: {why}": count for why, count in each.refusals.most_common()},
            "keyed otherwise than read": each.disagreements,
        }
        rows += [(table, words, f"{count:,}") for words, count in counts.items() if count]
    return rows
