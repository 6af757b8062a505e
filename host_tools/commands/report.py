"""`lammer report`: what the tables took and paid, and how their dice fell, against the odds."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console, Group

from host_tools.commands.options import (
    DayStartOption,
    FirstDayOption,
    JournalOption,
    LastDayOption,
    TableNameOption,
    TimezoneOption,
)
from host_tools.errors import UserError
from host_tools.fairness import assess
from host_tools.fairness.roll_list import read_rolls
from host_tools.journal.local_time import parse_day, zone_named
from host_tools.output.progress import progress_bar
from host_tools.report import Report, Scope, build_report
from host_tools.report.as_csv import report_as_csv, shifts_as_csv
from host_tools.report.as_html import closing_sheet_as_html, report_as_html, rolls_as_html
from host_tools.report.as_json import report_as_json
from host_tools.report.as_terminal import report_as_terminal
from host_tools.report.closing_sheet import shift_in
from host_tools.report.dice import dice_as_json, dice_as_terminal
from host_tools.report.output_files import check_not_input, check_outputs, write_output
from host_tools.store.database import Database


def report(
    db: Annotated[Path | None, typer.Option(metavar="FILE", help="The audit database.")] = None,
    rolls: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Test a plain list of rolls instead.")
    ] = None,
    table: TableNameOption = None,
    journal: JournalOption = None,
    first_day: FirstDayOption = None,
    last_day: LastDayOption = None,
    day_start: DayStartOption = 0,
    timezone: TimezoneOption = "UTC",
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON, in cents.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write CSV.")] = None,
    shifts_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write CSV by shift and by dealer.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with charts.")
    ] = None,
    closing_sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a shift's page to sign.")
    ] = None,
    shift: Annotated[
        int | None, typer.Option(metavar="N", help="The sheet's. By default the last closed.")
    ] = None,
) -> None:
    """Report stakes, returns and hold by table, wager, day, shift and dealer, and test the dice."""
    if shift is not None and not closing_sheet:
        raise UserError("--shift chooses the shift of a --closing-sheet.")
    if closing_sheet and (rolls or first_day or last_day):
        raise UserError(
            "A closing sheet is of a whole shift, so it takes no --rolls, --from or --to."
        )
    if rolls:
        if db or table or journal or first_day or last_day or csv or shifts_csv:
            raise UserError(
                "--rolls does not go with --db, --table, --journal, --from, --to or --csv."
            )
        _report_rolls(rolls, json_output, html)
        return
    if db is None:
        raise UserError("Name an audit database with --db, or a list of rolls with --rolls.")
    days = parse_day(first_day), parse_day(last_day)
    scope = Scope(zone_named(timezone), day_start, table, *days, journal)
    check_outputs([path for path in (csv, shifts_csv, html, closing_sheet) if path], db)
    built = read_report(db, scope)
    if closing_sheet:
        write_output(closing_sheet, closing_sheet_as_html(shift_in(built, shift), scope.zone))
    if csv:
        write_output(csv, report_as_csv(built))
    if shifts_csv:
        write_output(shifts_csv, shifts_as_csv(built))
    if html:
        write_output(html, report_as_html(built))
    if json_output:
        print(json.dumps(report_as_json(built)))
    else:
        Console().print(Group(*report_as_terminal(built)))


def read_report(db: Path, scope: Scope) -> Report:
    with Database(db, read_only=True) as database:
        records = sum(each.cursor.number for each in database.journals())
        with progress_bar("Reading", records) as advance:
            return build_report(database, scope, advance)


def _report_rolls(rolls: Path, json_output: bool, html: Path | None) -> None:
    fairness = assess([read_rolls(rolls)])
    if html:
        check_not_input(html, rolls)
        check_outputs([html], rolls)
        write_output(html, rolls_as_html(rolls.name, fairness))
    if json_output:
        print(json.dumps({"dice": dice_as_json(fairness, {})}))
    else:
        Console().print(Group(*dice_as_terminal(fairness, {})))
