"""The dice's part of a report, as JSON and for a terminal."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from host_tools.fairness import FALSE_ALARM_RATE, Assessment, Fairness, wording
from host_tools.fairness.sample import Count
from host_tools.fairness.tally import Handling
from host_tools.report.terminal_table import terminal_table


def dice_as_json(fairness: Fairness, handling: Mapping[str, Handling]) -> dict[str, Any]:
    return {
        "alarm": fairness.alarm,
        "false_alarm_rate": FALSE_ALARM_RATE,
        "tests": fairness.tests,
        "level": fairness.level,
        "samples": [_assessment_as_json(each) for each in fairness.assessments],
        "handling": [_handling_as_json(*each) for each in sorted(handling.items())],
        "refused_throws": [
            {"table": table, "refused": each.refusals.total()} | asdict(each.refused)
            for table, each in sorted(handling.items())
            if each.refusals
        ],
    }


def _handling_as_json(table: str, handling: Handling) -> dict[str, Any]:
    return {"table": table} | {name: it for name, it in vars(handling).items() if name != "refused"}


def _assessment_as_json(assessment: Assessment) -> dict[str, Any]:
    sample = assessment.sample
    sevens = sample.sevens()
    return {
        "table": sample.table,
        "dice_set": sample.dice_set,
        "dice": sample.dice,
        "rolls": sample.rolls,
        "verdict": assessment.verdict,
        "faces": [each._asdict() for each in sample.face_counts()],
        "totals": [each._asdict() for each in sample.total_counts()],
        "sevens": sevens._asdict() if sevens else None,
        "tests": [asdict(each) for each in assessment.outcomes],
        "reach": asdict(assessment.reach) if assessment.reach else None,
        "columns": list(sample.columns),
        "columns_left_out": list(sample.columns_left_out),
        "keyed_after_refusal": [
            each._asdict() | {"read": sample.read[each.value]} for each in sample.keyed_counts()
        ]
        if sample.keyed
        else None,
        "refusals_lean_to": assessment.leans_to,
    }


def dice_as_terminal(
    fairness: Fairness, handling: Mapping[str, Handling]
) -> Iterator[RenderableType]:
    yield Text("Dice", style="bold")
    yield Text(wording.summary(fairness), style="bold red" if fairness.alarm else "")
    for each in fairness.assessments:
        heading = f"\n{wording.title(each.sample)}, {wording.VERDICTS[each.verdict]}"
        yield Text(heading, style="bold red" if each.verdict == "alarm" else "bold")
        yield Text("\n".join(wording.findings(each)))
        if each.reach:
            counts = [_rows("Face", each.sample.face_counts())]
            if each.sample.dice > 1:
                counts.append(_rows("Total", each.sample.total_counts()))
            yield from terminal_table(("Thrown", "Times", "Expected", "Difference"), counts)
        if each.outcomes:
            yield from terminal_table(wording.TEST_HEADINGS, [wording.outcome_rows(each)])
        if each.sample.keyed:
            style = "bold red" if each.leans_to else ""
            yield Text(f"\n{wording.refusal_finding(each)}", style=style)
            yield from terminal_table(wording.REFUSAL_HEADINGS, [wording.refusal_rows(each.sample)])
    if rows := wording.handling_rows(handling):
        yield from terminal_table(wording.HANDLING_HEADINGS, [rows])
    yield from (Text(f"\n{line}") for line in wording.unknown_faces(handling))


def _rows(noun: str, counts: list[Count]) -> list[tuple[str, ...]]:
    return [
        (f"{noun} {value}", f"{seen:,}", f"{expected:,.1f}", f"{seen - expected:+,.1f}")
        for value, seen, expected in counts
    ]
