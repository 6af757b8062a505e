"""`lammer report`: what the tables took and paid, and how their dice fell, against the odds."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console, Group

from host_tools.commands.options import JournalOption, TableNameOption, TimezoneOption
from host_tools.errors import UserError
from host_tools.fairness import assess
from host_tools.fairness.roll_list import read_rolls
from host_tools.journal.local_time import zone_named
from host_tools.output.progress import progress_bar
from host_tools.report import Scope, build_report
from host_tools.report.as_csv import report_as_csv
from host_tools.report.as_html import report_as_html, rolls_as_html
from host_tools.report.as_json import report_as_json
from host_tools.report.as_terminal import report_as_terminal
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
    first_day: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first gaming day.")
    ] = None,
    last_day: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="The last gaming day.")
    ] = None,
    day_start: Annotated[
        int,
        typer.Option(
            metavar="HOUR", envvar="LAMMER_DAY_START", min=0, max=23, help="A gaming day's start."
        ),
    ] = 0,
    timezone: TimezoneOption = "UTC",
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON, in cents.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write CSV.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with charts.")
    ] = None,
) -> None:
    """Report stakes, returns and hold by table, wager and gaming day, and test the dice."""
    if rolls:
        if db or table or journal or first_day or last_day or csv:
            raise UserError(
                "--rolls does not go with --db, --table, --journal, --from, --to or --csv."
            )
        _report_rolls(rolls, json_output, html)
        return
    if db is None:
        raise UserError("Name an audit database with --db, or a list of rolls with --rolls.")
    scope = Scope(zone_named(timezone), day_start, table, _day(first_day), _day(last_day), journal)
    check_outputs([path for path in (csv, html) if path], db)
    with Database(db, read_only=True) as database:
        records = sum(each.cursor.number for each in database.journals())
        with progress_bar("Reading", records) as advance:
            built = build_report(database, scope, advance)
    if csv:
        write_output(csv, report_as_csv(built))
    if html:
        write_output(html, report_as_html(built))
    if json_output:
        print(json.dumps(report_as_json(built)))
    else:
        Console().print(Group(*report_as_terminal(built)))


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


def _day(text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text.strip())
    except ValueError:
        raise UserError(f"{text!r} is not a date like 2026-03-14.") from None
