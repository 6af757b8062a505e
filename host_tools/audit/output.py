"""An audit's reports, as JSON and for the terminal."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from rich.text import Text

from host_tools.audit.findings import Basis, Report, Results, exit_code
from host_tools.output.money import dollars

TAIL_CAVEAT = (
    "A database cannot prove that it is whole. Whoever deletes a journal's last records together "
    "with their statements, or a whole journal, leaves no trace in it, and so can hide any play "
    "since. To close that, ask each table for a fresh signed head with --port."
)
_ROSTER_CAVEAT = (
    "Every journal here was checked against its live table. A journal deleted whole shows only "
    "if its table was among those asked."
)
_DECLARED_CAVEAT = (
    "A declared result's money is proved from the dealer's word. Its cards are not proved."
)
_BASES: dict[Basis, str] = {
    "cards": "proved by cards",
    "declared": "declared",
    "surrendered": "surrendered",
}
_VERDICTS = ("pass", "findings", "incomplete")


def as_json(reports: list[Report]) -> dict[str, Any]:
    journals = reports[1:]
    return {
        "verdict": _VERDICTS[exit_code(reports)],
        "resumed": any(report.resumed_from for report in journals),
        "finding_count": sum(report.finding_count for report in reports),
        "findings": [
            {"table": report.table, "key_id": report.key_id, **asdict(finding)}
            for report in reports
            for finding in report.findings
        ],
        "errors": [error for report in reports for error in report.errors],
        "journals": [
            {name: value for name, value in vars(report).items() if name != "findings"}
            | {"verdict": _VERDICTS[exit_code([report])], "results": _results(report)}
            for report in journals
        ],
        "caveat": _caveat(journals),
        "declared_caveat": _DECLARED_CAVEAT if _declared(journals) else None,
    }


def _results(report: Report) -> dict[Basis, dict[str, int]]:
    """Every basis, or none for a journal that has settled no card game."""
    bases = _BASES if report.results else ()
    return {basis: asdict(report.results.get(basis, Results())) for basis in bases}


def _declared(reports: list[Report]) -> int:
    return sum(report.results.get("declared", Results()).settled for report in reports)


def as_lines(reports: list[Report]) -> Iterator[Text]:
    whole, *journals = reports
    if exit_code([whole]):
        yield _line("This audit", "bold")
        yield from _details(whole)
    for report in journals:
        yield _line(f"{report.table or 'Unnamed table'} (journal {report.key_id})", "bold")
        if report.resumed_from:
            yield _line(
                f"  Resumed after record {report.resumed_from}, verified earlier. Since then:"
            )
        if not report.errors:
            live = ", and the live table was asked" if report.asked_live else ""
            yield _line(
                f"  {report.replayed:,} of {_count(report.records, 'record')} replayed, "
                f"{_count(report.statements, 'statement')}, "
                f"signed up to record {report.signed_head}{live}"
            )
        for basis, each in _results(report).items():
            yield _line(
                f"  {_count(each['settled'], 'result')} {_BASES[basis]}: "
                f"{dollars(each['staked'])} staked, {dollars(each['returned'])} returned"
            )
        yield from _details(report)
    if _declared(journals):
        yield _line(_DECLARED_CAVEAT, "yellow")
    yield _line(_caveat(journals), "dim")
    yield _verdict(reports)


def _details(report: Report) -> Iterator[Text]:
    for finding in report.findings:
        record = "" if finding.record is None else f" record {finding.record}"
        yield _line(
            f"  {report.table or report.key_id or 'database'}{record}: {finding.check}", "red"
        )
        yield _line(f"    expected  {finding.expected}")
        yield _line(f"    found     {finding.found}")
    if report.more_findings:
        yield _line(f"  and {_count(report.more_findings, 'more finding')}", "red")
    yield from (_line(f"  {error}", "red") for error in report.errors)
    yield from (_line(f"  {note}", "yellow") for note in report.notes)
    yield Text()


def _verdict(reports: list[Report]) -> Text:
    findings = sum(report.finding_count for report in reports)
    words = [f"FAILED: {_count(findings, 'finding')}."] if findings else []
    if any(report.errors for report in reports):
        words.append("INCOMPLETE: part of the audit could not run.")
    if words:
        return _line(" ".join(words), "bold red")
    records = _count(sum(report.records for report in reports), "record")
    verdict = f"All holds: {records} in {_count(len(reports) - 1, 'journal')}"
    if any(report.resumed_from for report in reports):
        verdict += ", resumed from the last verified point"
    if declared := _declared(reports):
        verdict += f", with {_count(declared, 'declared result')}"
    return _line(f"{verdict}.", "bold green")


def _caveat(journals: list[Report]) -> str:
    all_asked = journals and all(report.asked_live for report in journals)
    return _ROSTER_CAVEAT if all_asked else TAIL_CAVEAT


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _line(text: str, style: str = "") -> Text:
    """Text from a database must not be able to move the cursor, or to fake a line."""
    return Text("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text), style)
