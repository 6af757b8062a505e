"""The words about dice that the terminal and the page share."""

from collections.abc import Mapping, Sequence

from host_tools.fairness.assessment import (
    FALSE_ALARM_RATE,
    FEWEST_REFUSED,
    FEWEST_ROLLS,
    LOADED_SHARE,
    WANTED_POWER,
    Assessment,
    Fairness,
)
from host_tools.fairness.sample import Sample, dice_in_number
from host_tools.fairness.tally import Handling
from host_tools.output.printable import printable

VERDICTS = {"alarm": "ALARM", "no-alarm": "no alarm", "too-few": "too few to test"}
TEST_HEADINGS = ("Test", "Statistic", "p-value", "Verdict")
HANDLING_HEADINGS = ("Table", "Throws", "Count")
REFUSAL_HEADINGS = ("Face", "Read", "Refused, then keyed", "Expected", "Share refused")
_MOST_HEADINGS = 12
_TESTS = {
    "faces": ("Faces, chi-square", "{:,.1f}"),
    "totals": ("Totals, chi-square", "{:,.1f}"),
    "sevens": ("Sevens, binomial", "{:,.0f}"),
    "runs": ("Runs of high and low, z", "{:+.2f}"),
    "serial": ("Serial correlation, r", "{:+.3f}"),
    "refusals": ("Refusals by face, exact", "face {:.0f}"),
}


def title(sample: Sample) -> str:
    name = sample.table or "The list"
    name += f", dice set {sample.dice_set}" if sample.dice_set else ""
    return f"{name}: {_several(sample.rolls, 'roll')} of {dice_in_number(sample.dice)}"


def _several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _listed(headings: Sequence[str]) -> str:
    more = len(headings) - _MOST_HEADINGS
    return printable(", ".join(headings[:_MOST_HEADINGS])) + f" and {more:,} more" * (more > 0)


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
    """A list's columns, the sevens, and what the sample can and cannot show."""
    sample, lines = assessment.sample, []
    if sample.columns:
        lines.append(f"Columns tested: {_listed(sample.columns)}.")
    if sample.columns_left_out:
        lines.append(
            f"Columns left out: {_listed(sample.columns_left_out)}. "
            "If one holds a die, head the dice die1, die2 and so on."
        )
    if sevens := sample.sevens():
        lines.append(f"Sevens: {sevens.observed:,}, against {sevens.expected:,.1f} expected.")
    elif sample.table is None:
        lines.append("Sevens are not tested: that needs a pair of dice on each line.")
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


def refusal_finding(assessment: Assessment) -> str:
    sample = assessment.sample
    keyed, read = (each.total() // sample.dice for each in (sample.keyed, sample.read))
    counts = f"Rolls read by the dice head: {read:,}. Keyed after it refused them: {keyed:,}."
    if face := assessment.leans_to:
        return (
            f"{counts} REFUSALS LEAN TO FACE {face}: a refused throw that is thrown again "
            "changes the odds. Calibrate the head again, and check how refused dice are keyed."
        )
    if min(keyed, read) < FEWEST_REFUSED:
        return f"{counts} Testing for a lean to a face takes {FEWEST_REFUSED} of each."
    return f"{counts} No lean to a face shows."


def refusal_rows(sample: Sample) -> list[tuple[str, ...]]:
    seen = sample.read + sample.keyed
    return [
        (
            str(face),
            f"{sample.read[face]:,}",
            f"{keyed:,}",
            f"{expected:,.1f}",
            f"{keyed / seen[face]:.1%}" if seen[face] else "-",
        )
        for face, keyed, expected in sample.keyed_counts()
    ]


def unknown_faces(tables: Mapping[str, Handling]) -> list[str]:
    return [
        f"{table}: {_several(count, 'refused throw')} did not count, and the dice were thrown "
        "again. Those faces are unknown, so no test of refusals sees them; if they lean to a "
        "face, the odds have changed."
        for table, each in sorted(tables.items())
        if (count := each.refused.thrown_again)
    ]


def summary(fairness: Fairness) -> str:
    if not fairness.tests:
        return "Too few rolls to test the dice."
    alarms = sum(each.alarm for one in fairness.assessments for each in one.outcomes)
    verdict = f"ALARM in {alarms} of" if alarms else "No alarm in"
    advice = " Inspect the dice, the shaker and how the rolls were entered." if alarms else ""
    if any(each.leans_to for each in fairness.assessments):
        advice += " The dice head's refusals lean to a face."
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
            "refused, then keyed": each.refused.keyed,
            "refused, keyed, then voided": each.refused.voided,
            "refused, then thrown again: faces unknown": each.refused.thrown_again,
            "keyed otherwise than read": each.disagreements,
        }
        rows += [(table, words, f"{count:,}") for words, count in counts.items() if count]
    return rows
