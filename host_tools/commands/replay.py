"""`lammer replay`: a disputed hand, roll by roll."""

import json
from typing import Annotated

import typer
from rich.console import Console, Group

from host_tools.commands.options import (
    DatabaseOption,
    JournalOption,
    TableNameOption,
    TimezoneOption,
)
from host_tools.errors import UserError
from host_tools.journal.local_time import parse_time, zone_named
from host_tools.output.progress import progress_bar
from host_tools.replay import Hand, Selector, find_hands, latest_hands
from host_tools.replay.as_json import hand_as_json, summary_as_json
from host_tools.replay.as_terminal import hand_as_terminal, hands_as_terminal
from host_tools.store.database import Database
from host_tools.store.timeline import journals_of


def replay(
    db: DatabaseOption,
    table: TableNameOption = None,
    journal: JournalOption = None,
    record: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The hand with this record.")
    ] = None,
    hand: Annotated[int | None, typer.Option(metavar="N", min=1, help="The Nth hand.")] = None,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="The hand at, say, '2026-03-14 21:05'.")
    ] = None,
    spot: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=16, help="Only this spot's wagers.")
    ] = None,
    last: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many hands to list.")
    ] = 10,
    timezone: TimezoneOption = "UTC",
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON, in cents.")] = False,
) -> None:
    """Show a hand roll by roll, or list the latest hands."""
    selectors = sum(each is not None for each in (record, hand, at))
    if selectors > 1:
        raise UserError("Give only one of --record, --hand and --at.")
    zone = zone_named(timezone)
    selector = Selector(table, record, hand, None if at is None else parse_time(at, zone))

    with Database(db, read_only=True) as database, database.snapshot():
        journals = journals_of(database, table, journal)
        with progress_bar("Reading", sum(each.cursor.number for each in journals)) as advance:
            if selectors:
                hands = find_hands(database, journals, selector, advance)
            else:
                hands = latest_hands(database, journals, table, last, advance)

    if selectors:
        data = hand_as_json(_the_one(hands), zone, spot)
        view = hand_as_terminal(data)
    else:
        data = {"hands": [summary_as_json(each, zone, spot) for each in hands]}
        view = hands_as_terminal(data["hands"])
    if json_output:
        print(json.dumps(data))
    else:
        Console().print(Group(*view))


def _the_one(hands: list[Hand]) -> Hand:
    if not hands:
        raise UserError("No hand matches. Without --record, --hand or --at, this lists the latest.")
    if len(hands) > 1:
        choices = "".join(f"\n  table {hand.table}, journal {hand.journal}" for hand in hands)
        raise UserError(f"Several journals match. Choose with --table or --journal:{choices}")
    return hands[0]
