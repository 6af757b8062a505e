"""A report's figures on the credit meters."""

from dataclasses import asdict

from host_tools.report.model import Report
from host_tools.report.position import Cashier


def credits_by_table(report: Report) -> dict[str, dict[str, int | None]]:
    """Only the tables that have any. What is outstanding and owed is as of the report's end."""
    by_table: dict[str, dict[str, int | None]] = {}
    tables = {line.table for line in report.cashiers} | {p.table for p in report.positions.values()}
    for table in sorted(tables):
        days = [asdict(each) for line, each in report.cashiers.items() if line.table == table]
        positions = [each for each in report.positions.values() if each.table == table]
        cash = {name: sum(day[name] for day in days) for name in asdict(Cashier())}
        balances = {
            "outstanding": sum(each.credits for each in positions),
            "debts": sum(sum(each.debts.values()) for each in positions),
        }
        if any((cash | balances).values()):
            is_known = all(each.is_known for each in positions)
            by_table[table] = {**cash, **(balances if is_known else dict.fromkeys(balances))}
    return by_table


def debts_of(report: Report) -> list[tuple[str, int, int]]:
    """(table, spot, cents)"""
    positions = report.positions.values()
    return sorted((each.table, *debt) for each in positions for debt in each.debts.items())
