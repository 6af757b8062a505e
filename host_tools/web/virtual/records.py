"""The latest records that the host has stored, in words."""

from pathlib import Path
from typing import Any

from firmware import commands
from firmware.cards import BONUS_CLASSES, hand_text
from firmware.journal.records import Record
from host_tools.journal.entries import Entry
from host_tools.journal.events import Event, dice_of, events_of, kind_of, place_of
from host_tools.journal.standing import Fate, Standing
from host_tools.journal.wording import dice_in_words, event_in_words
from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.sign import Posting, postings_of
from host_tools.store.database import Database
from host_tools.web.virtual.deal import deal_of

SHOWN_RECORDS = 80
_SAID_BY_THE_SUMMARY = (
    "first-die",
    "cancel",
    "buy-in",
    "cash-out",
    "sign-out",
    "open-table",
    "close-table",
)
_ITS_OWN_MOVE = (commands.BET, commands.BUY_IN, commands.CASH_OUT)
_PLAIN = {
    commands.CLOSE: "no more bets",
    commands.CLEAR: "losers taken",
    commands.SETTLE: "round settled",
    commands.CONFIG: "table file loaded",
    commands.CONFIG_COPY: "table file repeated for the host",
    commands.PROGRAM: "program checked",
    commands.CLOCK: "clock set",
    commands.STEADY: "running steadily",
}

Postings = dict[str, Posting]


def read_ledger(path: Path, key_id: str, config: Config) -> dict[str, Any]:
    """The rows, newest first, and the cards and results that are on the felt."""
    with Database(path, read_only=True) as database:
        stored = [
            (number, Record(raw))
            for journal in database.journals()
            if journal.key_id == key_id
            for number, raw in database.records(journal.id, journal.cursor.number - SHOWN_RECORDS)
        ]
    # Records from before the latest configuration may name other wagers.
    since = max(
        (at for at, (_, each) in enumerate(stored) if each.kind == commands.CONFIG), default=0
    )
    standing = Standing()
    fates = [
        standing.take(Entry(number, record, config, time=None, estimated=False))
        for number, record in stored[since:]
    ]
    postings = {each.name: each for each in postings_of(config)}
    return {
        "rows": [_row(fate, config, postings) for fate in reversed(fates)],
        "deal": deal_of([record for _, record in stored[since:]], config),
    }


def _row(fate: Fate, config: Config, postings: Postings) -> dict[str, Any]:
    record = fate.entry.record
    text = _summary(record, config, postings)
    if record.kind == commands.VOID:
        noun = "round" if "asia-poker" in postings else "roll"
        text = f"void of {noun} {fate.takes_back}" if fate.takes_back else f"void of a {noun}"
    return {
        "number": fate.entry.number,
        "text": text,
        "voided": bool(fate.voided_by),
        "source": commands.SOURCES[record.source].replace("-", " "),
        "events": [
            {"text": _brief(event, postings), "won": _is_win(event) and not fate.voided_by}
            for event in events_of(record, config)
            if event["type"] not in _SAID_BY_THE_SUMMARY
            and (event["type"] != "chips" or record.kind not in _ITS_OWN_MOVE)
        ],
    }


def _brief(event: Event, postings: Postings) -> str:
    if posting := postings.get(event.get("wager", "")):
        event = event | {"wager": posting.title}
        event.pop("needs_key", None)  # the display says so for as long as it is true
        if "level" in event:
            event["level"] = _level(event, posting)
    if event["type"] == "reversal":
        win = event["returned"] - event["stake"]
        taken = f"win of {dollars(win)}" if event["returned"] else f"loss of {dollars(-win)}"
        return f"taken back: spot {event['spot']} {event['wager']} {taken}"
    words = event_in_words(event).replace(event["type"], event["type"].replace("-", " "), 1)
    return words.removeprefix("settlement: ").removeprefix("chips: ")


def _level(event: Event, posting: Posting) -> str:
    """As the paytable words it, or "none"."""
    level: int | str = event["level"]
    if posting.name == "asia-poker":
        return "none" if "declared" in event or not level else f"{level} of 3 hands"
    if posting.name == "asia-bonus" and level != "none":
        words = posting.levels[BONUS_CLASSES.index(str(level))]
        return words[0].lower() + words[1:]
    return level if isinstance(level, str) else posting.levels[level]


def _is_win(event: Event) -> bool:
    return bool(event["type"] == "settlement" and event["returned"])


def _summary(record: Record, config: Config, postings: Postings) -> str:
    name = _PLAIN.get(record.kind) or kind_of(record).replace("-", " ")
    match record.kind:
        case commands.BET:
            stake = dollars(record.stake) if record.stake else "taken down"
            return f"bet {_place(record, config, postings)} {stake}"
        case commands.PAID if record.handed_over():
            verb = "collected" if record.collected else "paid"
            return f"{verb} {_place(record, config, postings)} {dollars(abs(record.handed_over()))}"
        case commands.PAID | commands.MOVED:
            return f"chips moved {_place(record, config, postings)}"
        case commands.FIRST_DIE:
            return f"first die {record.face}"
        case commands.CANCEL:
            return f"die cancelled: {commands.CANCEL_CAUSES[record.cause]}"
        case commands.BUY_IN:
            return f"{name} spot {record.spot} {dollars(record.amount)}"
        case commands.CASH_OUT:
            verb = "debt collected" if record.collected else name
            return f"{verb} spot {record.spot} {dollars(abs(record.handed_over()))}"
        case commands.ROLL | commands.SHAKE:
            return f"{name} {dice_in_words(dice_of(record))}"
        case commands.DRAW:
            return f"{name} {record.number}"
        case commands.READING:
            return "dice unread" if record.refusal else f"read {dice_in_words(record.faces())}"
        case commands.NO_ROLL:
            return f"{name}: {commands.NO_ROLL_CAUSES[record.cause]}"
        case commands.HAND:
            return f"{name} {record.seat or 'dealer'} {hand_text(record.cards())}"
        case commands.DECLARE:
            return f"{name} seat {record.seat} {'win' if record.won else 'lose'}"
        case commands.SURRENDER:
            return f"{name} seat {record.seat}"
        case commands.BOOT:
            return f"{name}: {commands.BOOT_CAUSES[record.cause]}"
        case commands.BY:
            return f"{name} {record.text.decode(errors='replace')}"
        case commands.KEY:
            return f"{name} {'on' if record.on else 'off'}"
        case commands.DOOR:
            return f"{name} {'open' if record.open else 'shut'}"
    return name


def _place(record: Record, config: Config, postings: Postings) -> str:
    spot, wager = place_of(record.slot, config)
    return f"spot {spot} {postings[wager].title}"
