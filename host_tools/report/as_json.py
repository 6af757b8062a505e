"""A report for programs. Money is in whole cents, and rates are fractions of what was staked."""

from dataclasses import asdict
from datetime import date
from typing import Any

from host_tools.report.credits import credits_by_table, debts_of
from host_tools.report.dice import dice_as_json
from host_tools.report.model import Figures, Report
from host_tools.report.wording import NOT_VERIFIED, warnings


def report_as_json(report: Report) -> dict[str, Any]:
    scope = report.scope
    return {
        **figures_as_json(report.total),
        "verified": False,
        "notice": NOT_VERIFIED,
        "warnings": warnings(report),
        "scope": {
            "table": scope.table,
            "journal": scope.journal,
            "from": _day(scope.first_day),
            "to": _day(scope.last_day),
            "day_start": scope.day_start,
            "timezone": str(scope.zone),
        },
        "by_table": [
            {"table": table} | figures_as_json(figures)
            for table, figures in sorted(report.tables.items())
        ],
        "by_journal": [
            {"table": report.title(report.names[key_id], key_id), "journal": key_id}
            | figures_as_json(figures)
            for key_id, figures in report.journals.items()
        ],
        "by_wager": [
            {"wager": key[0], "paytable": key[1], "pays": report.pays[key]} | figures_as_json(each)
            for key, each in sorted(report.wagers.items())
        ],
        "by_day": [
            {"day": _day(day)} | figures_as_json(figures) for day, figures in report.days_in_order()
        ],
        "by_shift": [shift.as_json() for shift in report.listed_shifts()],
        "by_dealer": [
            {"dealer": dealer} | takings.as_json() for dealer, takings in report.dealers_in_order()
        ],
        "tax_flag_list": [asdict(flag) for flag in report.tax_flags],
        "void_list": [asdict(void) for void in report.voids],
        "fault_list": [
            {"fault": key[1], "count": count} | asdict(report.latest_faults[key])
            for key, count in sorted(report.faults.items())
        ],
        "credits": [{"table": table} | each for table, each in credits_by_table(report).items()],
        "debt_list": [
            {"table": table, "spot": spot, "debt": debt} for table, spot, debt in debts_of(report)
        ],
        "dice": dice_as_json(report.fairness, report.dice.handling),
        "records": report.records,
        "gaps": [asdict(gap) for gap in report.gaps],
        "set_aside": report.set_aside,
        "unmatched_reversals": report.unmatched_reversals,
        "estimated": report.estimated,
        "undated": report.undated,
        "undated_left_out": report.undated_left_out,
    }


def figures_as_json(figures: Figures) -> dict[str, Any]:
    low, high = figures.band or (None, None)
    return {
        "settled": figures.settled,
        "staked": figures.staked,
        "returned": figures.returned,
        "hold": figures.hold,
        "expected_hold": _cents(figures.expected_hold),
        "band_low": _cents(low),
        "band_high": _cents(high),
        "hold_rate": figures.hold_rate,
        "expected_hold_rate": figures.share(figures.expected_hold),
        "judged_staked": figures.judged_staked,
        "judged_hold": figures.judged_hold,
        "verdict": figures.verdict,
        "rounds": figures.spread.rounds,
        "refunds": figures.refunds,
        "refunded": figures.refunded,
        "reversals": figures.reversals,
        "voids": figures.voids,
        "faults": figures.faults,
        "tax_flags": figures.tax_flags,
        "unread_records": figures.unread_records,
        **{
            f"{basis}_{name}": value
            for basis in ("by_cards", "declared", "surrendered")
            for name, value in asdict(getattr(figures, basis)).items()
        },
        "hand_pays": figures.hand_pays,
        "written_off": figures.written_off,
    }


def _cents(amount: float | None) -> int | None:
    return None if amount is None else round(amount)


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None
