"""A record's outcomes, in the terms that people and scripts use."""

from collections.abc import Mapping
from typing import Any

from firmware import commands, faults, outcomes
from firmware.journal.records import Record

Event = dict[str, Any]


def place_of(slot: int, config: Mapping[str, Any]) -> tuple[int, str]:
    """A slot's spot, from 1, and its wager's name. Raises IndexError if there is no such wager."""
    return (slot & commands.SPOT_MASK) + 1, config["wagers"][slot >> commands.SPOT_BITS]["name"]


def events_of(record: Record, config: Mapping[str, Any]) -> list[Event]:
    events: list[Event] = []
    if record.kind == commands.LATE_CHIP:
        spot, wager = place_of(record.fields[0], config)
        events.append({"type": "late-chip", "spot": spot, "wager": wager})
    elif record.kind == commands.FAULT:
        code, active, _ = record.fields
        events.append({"type": "fault", "fault": faults.title(code), "active": bool(active)})
    elif record.kind == commands.CRASH:
        events.append({"type": "crash", "traceback": record.text.decode(errors="replace")})
    for type_, slot, level, stake, returned, flags in record.outcomes:
        spot, wager = place_of(slot, config)
        event = {"type": outcomes.TYPES[type_], "spot": spot, "wager": wager, "stake": stake}
        if type_ != outcomes.REFUND:
            event |= {"level": level, "returned": returned}
        if flags & outcomes.HELD:
            event["needs_key"] = True
        if flags & outcomes.TAX:
            event["tax_flag"] = True
        events.append(event)
    return events
