"""The latest records that the host has stored, in words."""

from pathlib import Path
from typing import Any

from firmware import commands
from firmware.cards import card_name, hand_text
from firmware.journal.records import Record
from host_tools.journal.events import Event, dice_of, events_of, kind_of, place_of
from host_tools.journal.wording import dice_in_words, event_in_words
from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.store.database import Database

SHOWN_RECORDS = 80
_NEW_DEAL = (commands.SHAKE, commands.DRAW, commands.MISDEAL)
_SAID_BY_THE_SUMMARY = ("first-die", "cancel")
_ITS_OWN_MOVE = (commands.BET, commands.BUY_IN, commands.CASH_OUT)


def read_ledger(path: Path, key_id: str, config: Config) -> dict[str, Any]:
    """The rows, newest first, and the cards of the latest deal by seat."""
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
    rows = []
    hands: dict[int, list[str]] = {}
    for number, record in stored[since:]:
        if record.kind in _NEW_DEAL:
            hands = {}
        elif record.kind == commands.HAND:
            hands[record.seat] = [card_name(card) for card in record.cards()]
        rows.append(_row(number, record, config))
    return {"rows": rows[::-1], "hands": hands}


def _row(number: int, record: Record, config: Config) -> dict[str, Any]:
    return {
        "number": number,
        "text": _summary(record, config),
        "source": commands.SOURCES[record.source],
        "events": [
            {"text": _brief(event), "won": _is_win(event)}
            for event in events_of(record, config)
            if event["type"] not in _SAID_BY_THE_SUMMARY
            and (event["type"] != "chips" or record.kind not in _ITS_OWN_MOVE)
        ],
    }


def _brief(event: Event) -> str:
    return event_in_words(event).removeprefix("settlement: ").removeprefix("chips: ")


def _is_win(event: Event) -> bool:
    return bool(event["type"] == "settlement" and event["returned"])


def _summary(record: Record, config: Config) -> str:
    name = kind_of(record)
    match record.kind:
        case commands.BET:
            stake = dollars(record.stake) if record.stake else "taken down"
            return f"bet {_place(record, config)} {stake}"
        case commands.PAID:
            verb = "collected" if record.collected else "paid"
            return f"{verb} {_place(record, config)} {dollars(abs(record.handed_over()))}"
        case commands.MOVED:
            return f"chips moved {_place(record, config)}"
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


def _place(record: Record, config: Config) -> str:
    spot, wager = place_of(record.slot, config)
    return f"spot {spot} {wager}"
