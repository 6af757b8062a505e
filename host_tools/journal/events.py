"""A record's outcomes, in the terms that people and scripts use."""

from collections.abc import Mapping, Sequence
from typing import Any

from firmware import commands, faults, outcomes
from firmware.cards import BONUS_CLASSES
from firmware.devices.shaker import messages, read_refusals
from firmware.journal.records import Record
from firmware.money import WIDE_BASE
from host_tools.output.printable import printable

Event = dict[str, Any]

CASHIER = (commands.BUY_IN, commands.CASH_OUT)
_POSITIONS = 7  # the dealer and six seats, empty or not
_REFUSALS = read_refusals.REFUSALS | messages.REFUSALS


def is_config(raw: bytes) -> bool:
    """Read from the header, to save decoding every record."""
    return len(raw) > 2 and raw[2] >> 2 == commands.CONFIG


def place_of(slot: int, config: Mapping[str, Any]) -> tuple[int, str]:
    """A slot's spot, from 1, and its wager's name. Raises IndexError if there is no such wager."""
    return (slot & commands.SPOT_MASK) + 1, config["wagers"][slot >> commands.SPOT_BITS]["name"]


def level_of(wager: str, level: int) -> int | str:
    """A level as people know it: a count, or a class's name."""
    return BONUS_CLASSES[level] if wager == "asia-bonus" and level < len(BONUS_CLASSES) else level


def name_of(names: Sequence[str], code: int) -> str:
    """A later firmware's code has no name here, and shows as its number."""
    return names[code] if code < len(names) else str(code)


def refusal_in_words(code: int) -> str:
    return _REFUSALS.get(code, f"refusal {code}")


def faces_in(fields: Sequence[int]) -> list[int]:
    """A reading has room for three dice, and 0 where there is none."""
    return [face for face in fields if face]


def dice_set_of(record: Record) -> str:
    return printable(record.text.decode(errors="replace"))


def amount_of(record: Record) -> int:
    """The cents of a `buy-in`, `cash-out` or `paid`. What the dealer collected is negative."""
    if record.kind == commands.BUY_IN:
        return record.fields[1]
    _, collected, high, low = record.fields
    return (high * WIDE_BASE + low) * (-1 if collected else 1)


def events_of(record: Record, config: Mapping[str, Any]) -> list[Event]:
    events: list[Event] = []
    if record.kind == commands.LATE_CHIP:
        spot, wager = place_of(record.fields[0], config)
        events.append({"type": "late-chip", "spot": spot, "wager": wager})
    elif record.kind == commands.FAULT:
        code, active, _ = record.fields
        events.append({"type": "fault", "fault": faults.title(code), "active": bool(active)})
    elif record.kind in (commands.SHAKE, commands.DRAW):
        events.append({"type": "start", "position": (sum(record.fields) - 1) % _POSITIONS})
    elif record.kind == commands.NO_ROLL and record.fields[0] != commands.CALLED:
        cause = name_of(commands.NO_ROLL_CAUSES, record.fields[0])
        events.append({"type": "no-roll", "cause": cause})
    elif record.kind == commands.READING:
        code, *faces = record.fields
        refusal = refusal_in_words(code) if code else None
        events.append({"type": "reading", "refusal": refusal, "dice": faces_in(faces)})
    elif record.kind == commands.DISAGREEMENT:
        events.append({"type": "disagreement", "read": faces_in(record.fields)})
    elif record.kind == commands.FIRST_DIE:
        events.append({"type": "first-die", "face": record.fields[0]})
    elif record.kind == commands.CANCEL:
        events.append(
            {"type": "cancel", "cause": name_of(commands.CANCEL_CAUSES, record.fields[0])}
        )
    elif record.kind in CASHIER:
        name = commands.KINDS[record.kind][0]
        events.append({"type": name, "spot": record.fields[0], "amount": amount_of(record)})
    elif record.kind == commands.CRASH:
        events.append({"type": "crash", "traceback": record.text.decode(errors="replace")})
    for type_, slot, level, stake, returned, flags in record.outcomes:
        spot, wager = place_of(slot, config)
        event = {"type": outcomes.TYPES[type_], "spot": spot, "wager": wager, "stake": stake}
        if type_ != outcomes.REFUND:
            event |= {"level": level_of(wager, level), "returned": returned}
        if flags & outcomes.HELD:
            event["needs_key"] = True
        if flags & outcomes.TAX:
            event["tax_flag"] = True
        if flags & outcomes.DECLARED:
            event["declared"] = True
        if flags & outcomes.CREDIT:
            event["credit"] = True
        events.append(event)
    return events + _chips_events(record, config)


def _chips_events(record: Record, config: Mapping[str, Any]) -> list[Event]:
    """Credits are bought and cashed at no wager. Release 0.1.0 recorded no other moves."""
    if record.kind in CASHIER:
        cents = amount_of(record)
        way = outcomes.PAY if record.kind == commands.CASH_OUT and cents > 0 else outcomes.COLLECT
        return [_chips(record.fields[0], None, way, abs(cents))]
    return [
        _chips(*place_of(slot, config), way, cents) for way, slot, cents in record.moves if cents
    ]


def _chips(spot: int, wager: str | None, way: int, cents: int) -> Event:
    source, target = outcomes.WAYS[way]
    return {
        "type": "chips",
        "spot": spot,
        "wager": wager,
        "from": source,
        "to": target,
        "amount": cents,
    }
