"""The latest records that the host has stored, in words."""

from pathlib import Path
from typing import Any

from firmware import commands
from firmware.cards import card_name, hand_text
from firmware.journal.records import Record
from host_tools.journal.events import Event, amount_of, events_of, faces_in, place_of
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
            hands[record.fields[0]] = [card_name(card) for card in record.fields[1:]]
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
    name = commands.KINDS[record.kind][0]
    match record.kind, record.fields:
        case commands.BET, [slot, stake]:
            return f"bet {_place(slot, config)} {dollars(stake) if stake else 'taken down'}"
        case commands.PAID, [slot, collected, *_]:
            verb = "collected" if collected else "paid"
            return f"{verb} {_place(slot, config)} {dollars(abs(amount_of(record)))}"
        case commands.MOVED, [slot, _]:
            return f"chips moved {_place(slot, config)}"
        case commands.FIRST_DIE, [face]:
            return f"first die {face}"
        case commands.CANCEL, [cause]:
            return f"die cancelled: {commands.CANCEL_CAUSES[cause]}"
        case commands.BUY_IN, [spot, amount]:
            return f"{name} spot {spot} {dollars(amount)}"
        case commands.CASH_OUT, [spot, collected, *_]:
            verb = "debt collected" if collected else name
            return f"{verb} spot {spot} {dollars(abs(amount_of(record)))}"
        case commands.ROLL | commands.SHAKE | commands.DRAW, faces:
            return f"{name} {dice_in_words(faces)}"
        case commands.READING, [refusal, *faces]:
            return "dice unread" if refusal else f"read {dice_in_words(faces_in(faces))}"
        case commands.NO_ROLL, [cause]:
            return f"{name}: {commands.NO_ROLL_CAUSES[cause]}"
        case commands.HAND, [seat, *cards]:
            return f"{name} {seat or 'dealer'} {hand_text(cards)}"
        case commands.DECLARE, [seat, won, _]:
            return f"{name} seat {seat} {'win' if won else 'lose'}"
        case commands.SURRENDER, [seat]:
            return f"{name} seat {seat}"
        case commands.BOOT, [cause, _]:
            return f"{name}: {commands.BOOT_CAUSES[cause]}"
        case commands.KEY, [on]:
            return f"{name} {'on' if on else 'off'}"
        case commands.DOOR, [is_open]:
            return f"{name} {'open' if is_open else 'shut'}"
    return name


def _place(slot: int, config: Config) -> str:
    spot, wager = place_of(slot, config)
    return f"spot {spot} {wager}"
