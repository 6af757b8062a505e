"""A record's outcomes, in the terms that people and scripts use."""

from collections.abc import Mapping
from typing import Any

from firmware import commands, faults, outcomes
from firmware.cards import BONUS_CLASSES
from firmware.journal.records import Record

Event = dict[str, Any]

_POSITIONS = 7  # the dealer and six seats, empty or not


def place_of(slot: int, config: Mapping[str, Any]) -> tuple[int, str]:
    """A slot's spot, from 1, and its wager's name. Raises IndexError if there is no such wager."""
    return (slot & commands.SPOT_MASK) + 1, config["wagers"][slot >> commands.SPOT_BITS]["name"]


def level_of(wager: str, level: int) -> int | str:
    """A level as people know it: a count, or a class's name."""
    return BONUS_CLASSES[level] if wager == "asia-bonus" and level < len(BONUS_CLASSES) else level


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
        events.append(event)
    return events
