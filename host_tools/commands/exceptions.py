"""`lammer exceptions`: each void, correction, held win, door opening and fault."""

import json
import sys
from typing import Annotated

import typer
from rich.console import Console, Group

from host_tools.commands import options
from host_tools.commands.report import read_report
from host_tools.journal.local_time import parse_day, zone_named
from host_tools.report import Scope
from host_tools.report.as_terminal import exceptions_as_terminal


def exceptions(
    db: options.DatabaseOption,
    table: options.TableNameOption = None,
    journal: options.JournalOption = None,
    first_day: options.FirstDayOption = None,
    last_day: options.LastDayOption = None,
    day_start: options.DayStartOption = 0,
    timezone: options.TimezoneOption = "UTC",
    wrong_pins: Annotated[bool, typer.Option("--wrong-pins", help="List those too.")] = False,
    json_output: Annotated[bool, typer.Option("--json", help="A JSON object a line.")] = False,
) -> None:
    """List voids, corrections, held wins, door openings and faults, with who was there."""
    days = parse_day(first_day), parse_day(last_day)
    built = read_report(db, Scope(zone_named(timezone), day_start, table, *days, journal))
    lines = [each for each in built.exceptions if wrong_pins or each["type"] != "wrong-pin"]
    for gap in built.gaps:
        print(f"Warning: the list leaves out {gap.table}, {gap}.", file=sys.stderr)
    if json_output:
        sys.stdout.writelines(json.dumps(line) + "\n" for line in lines)
    else:
        Console().print(Group(*exceptions_as_terminal(lines)))
