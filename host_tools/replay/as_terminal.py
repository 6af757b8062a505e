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
from host_tools.journal.wording import event_in_words
from host_tools.money import dollars
from host_tools.replay.hand_overs import HANDS_SEARCHED
from host_tools.replay.wording import EVENTS, progress_in_words, step_in_words

Data = dict[str, Any]

_STYLES = {
    "roll": "bold",
    "settle": "bold",
    "misdeal": "bold magenta",
    "void": "bold magenta",
    "boot": "yellow",
    "door": "yellow",
    "disagreement": "yellow",
}
# By game: what a hand is called, and the count that a list of them shows.
_TERMS = {"asia-poker": ("round", "declared")}
_DICE_TERMS = ("hand", "rolls")


def hand_as_terminal(hand: Data) -> Iterator[RenderableType]:
    spot = f", spot {hand['spot']}" if hand["spot"] else ""
    noun, _ = _TERMS.get(hand["game"], _DICE_TERMS)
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

    state = "" if hand["finished"] else f" The {noun} is unfinished."
    yield Text(
        f"\nSettled: {dollars(hand['staked'])} staked, {dollars(hand['returned'])} returned.{state}"
    )
    if hand["unpaid"]:
        places = ", ".join(f"spot {each['spot']} {each['wager']}" for each in hand["unpaid"])
        yield Text(f"No hand-over is recorded within {HANDS_SEARCHED} {noun}s for {places}.")
    if any(step.get("estimated") for step in hand["steps"]):
        yield Text("A time marked ~ is a lower bound: no clock was set in that stretch.")
    yield Text("A replay does not verify the records. `lammer audit` does.", style="dim")


def hands_as_terminal(summaries: list[Data]) -> Iterator[RenderableType]:
    for (name, journal, game), hands in groupby(summaries, itemgetter("table", "journal", "game")):
        noun, count = _TERMS.get(game, _DICE_TERMS)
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
                _notes(hand),
            )
        yield table
        yield Text()
    yield Text("Show one with --hand, --record or --at." if summaries else "There are no hands.")


def _notes(hand: Data) -> str:
    notes = {
        "void": hand["voids"],
        "gap": hand["unread_records"],
        "DISAGREES": hand["disagreements"],
        "unfinished": not hand["finished"],
    }
    return " ".join(note for note, applies in notes.items() if applies)


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0)
    for heading in headings:
        is_number = heading in (
            "Hand",
            "Round",
            "Record",
            "Rolls",
            "Declared",
            "Staked",
            "Returned",
        )
        table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    return table


def _add_step(table: Table, step: Data, hand: Data) -> None:
    if step["type"] == "gap":
        table.add_row("", "", "", Text(step["text"], style="bold red"))
        return
    lines = [Text(step_in_words(step, hand["game"]), style=_STYLES.get(step["type"], ""))]
    if step["type"] not in EVENTS:
        events = (event_in_words(each).removeprefix("settlement: ") for each in step["events"])
        lines += [Text(f" {words}") for words in events]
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
