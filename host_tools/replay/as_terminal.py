"""The data of `as_json` for a terminal 80 columns wide."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from host_tools.journal.local_time import time_in_words
from host_tools.output.money import dollars
from host_tools.replay.wording import (
    conclusions_on,
    effects_in_words,
    progress_in_words,
    remarks_on,
    step_in_words,
    terms_for,
)

Data = dict[str, Any]

_NUMBERS = ("Hand", "Round", "Record", "Rolls", "Declared", "Staked", "Returned")
_STYLES = {
    "roll": "bold",
    "settle": "bold",
    "misdeal": "bold magenta",
    "void": "bold magenta",
    "boot": "yellow",
    "door": "yellow",
    "disagreement": "yellow",
}


def hand_as_terminal(hand: Data) -> Iterator[RenderableType]:
    spot = f", spot {hand['spot']}" if hand["spot"] else ""
    noun, _ = terms_for(hand["game"])
    yield Text(f"Table {hand['table']}, {noun} {hand['hand']}{spot}", style="bold")
    yield Text(
        f"Journal {hand['journal']}, records {hand['first_record']} to {hand['last_record']}. "
        f"Started {time_in_words(hand['started'], hand['estimated'])}, {hand['timezone']}.\n"
    )
    table = _table("Time", "Record", "Source", "What happened")
    for step in hand["steps"]:
        _add_step(table, step, hand)
    if hand["afterwards"]:
        table.add_row("", "", "", Text(f"\nAfter the {noun}", style="bold"))
    for step in hand["afterwards"]:
        _add_step(table, step, hand)
    yield table

    yield Text("\n" + "\n".join(conclusions_on(hand)))
    yield Text("A replay does not verify the records. `lammer audit` does.", style="dim")


def hands_as_terminal(summaries: list[Data]) -> Iterator[RenderableType]:
    for (name, journal, game), hands in groupby(summaries, itemgetter("table", "journal", "game")):
        noun, count = terms_for(game)
        yield Text(f"Table {name}, journal {journal}", style="bold")
        table = _table(
            noun.title(), "Started", "Records", count.title(), "Staked", "Returned", "Notes"
        )
        for hand in hands:
            table.add_row(
                str(hand["hand"]),
                time_in_words(hand["started"], hand["estimated"]),
                f"{hand['first_record']}-{hand['last_record']}",
                str(hand[count]),
                dollars(hand["staked"]),
                dollars(hand["returned"]),
                remarks_on(hand),
            )
        yield table
        yield Text()
    yield Text("Show one with --hand, --record or --at." if summaries else "There are no hands.")


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0)
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in _NUMBERS else "left", overflow="fold"
        )
    return table


def _add_step(table: Table, step: Data, hand: Data) -> None:
    if step["type"] == "gap":
        table.add_row("", "", "", Text(step["text"], style="bold red"))
        return
    lines = [Text(step_in_words(step, hand["game"]), style=_STYLES.get(step["type"], ""))]
    lines += [Text(f" {words}") for words in effects_in_words(step)]
    lines += [Text(f" {line}", style="dim") for line in progress_in_words(step.get("standing", []))]
    if "disagreement" in step:
        lines.append(Text(f" {step['disagreement']}", style="bold red"))

    # The date shows only where it is not the hand's own.
    started = hand["started"]
    time = time_in_words(step["time"], step["estimated"])
    time = time.replace(f"{(started or '')[:10]} ", "") if started else time
    table.add_row(
        time.replace(" ", "\n"), str(step["record"]), step["source"], Text("\n").join(lines)
    )
