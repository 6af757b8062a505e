"""Hands as plain data, for programs and for every other view. Money is in cents."""

from dataclasses import asdict
from datetime import tzinfo
from typing import Any

from firmware import commands
from host_tools.journal.events import Event, dice_set_of, kind_of, name_of, place_of, written_off_by
from host_tools.journal.local_time import iso_time
from host_tools.replay.markers import markers_of
from host_tools.replay.model import Hand, Step, is_play
from host_tools.store.timeline import Entry, Gap


def summary_as_json(hand: Hand, zone: tzinfo, spot: int | None = None) -> dict[str, Any]:
    steps = hand.steps
    settlements = _at_spot([each for step in steps for each in step.settlements], spot)
    start = next((step.entry for step in steps if is_play(step)), None)
    return {
        "table": hand.table,
        "journal": hand.journal,
        "game": hand.game,
        "hand": hand.number,
        "first_record": hand.first_record,
        "last_record": hand.last_record,
        "started": iso_time(start.time, zone) if start else None,
        "estimated": bool(start and start.estimated),
        "finished": any(step.ends_hand for step in steps),
        "rolls": sum(step.kind == commands.ROLL and not step.voided_by for step in steps),
        "voids": sum(step.kind == commands.VOID for step in steps),
        "declared": sum("declared" in each for each in settlements),
        "staked": sum(each["stake"] for each in settlements),
        "returned": sum(each["returned"] for each in settlements),
        "unread_records": sum(item.count for item in hand.items if isinstance(item, Gap)),
        "disagreements": sum(step.disagreement is not None for step in steps),
    }


def hand_as_json(hand: Hand, zone: tzinfo, spot: int | None = None) -> dict[str, Any]:
    """With a `spot`, other spots' chips are left out; what befell the whole table stays."""
    unpaid = [{"spot": each, "wager": wager} for each, wager in sorted(hand.unpaid)]
    return summary_as_json(hand, zone, spot) | {
        "spot": spot,
        "timezone": str(zone),
        "verified": False,
        "steps": _at_spot([_item(item, zone, spot) for item in hand.items], spot),
        "afterwards": _at_spot([_item(step, zone, spot) for step in hand.afterwards], spot),
        "unpaid": _at_spot(unpaid, spot),
    }


def _at_spot(events: list[Event], spot: int | None) -> list[Event]:
    return [event for event in events if spot is None or event.get("spot", spot) == spot]


def _item(item: Step | Gap, zone: tzinfo, spot: int | None) -> dict[str, Any]:
    if isinstance(item, Gap):
        return {"type": "gap", "text": str(item)} | asdict(item)
    entry = item.entry
    optional = {
        "standing": item.standing
        and [_in_full(each, item) for each in _at_spot(item.standing, spot)],
        "voided_by": item.voided_by,
        "takes_back": item.takes_back,
        "disagreement": item.disagreement,
        "dealer": entry.duty.dealer,
        "supervisor": entry.duty.supervisor,
        "login": entry.duty.login,
    }
    return {
        "type": kind_of(entry.record),
        "record": entry.number,
        "time": iso_time(entry.time, zone),
        "estimated": entry.estimated,
        "source": name_of(commands.SOURCES, entry.record.source),
        **(item.facts or _details(entry)),
        **{name: value for name, value in optional.items() if value is not None},
        "events": _at_spot(item.events, spot),
    }


def _in_full(standing: Event, step: Step) -> Event:
    spot, wager = standing["spot"], standing["wager"]
    return standing | markers_of(step.entry.config, wager, step.progress[spot, wager])


def _details(entry: Entry) -> dict[str, Any]:
    record = entry.record
    _, names = commands.KINDS[record.kind]
    details: dict[str, Any] = dict(zip(names, record.fields, strict=True))
    if "slot" in details:
        details["spot"], details["wager"] = place_of(details.pop("slot"), entry.config)
    if "reason" in details:
        details["reason"] = name_of(commands.REASONS, record.reason)
    if record.kind == commands.WRITE_OFF:
        del details["high"], details["low"]
        details["amount"] = written_off_by(record)
    elif record.kind in (commands.PAID, commands.CASH_OUT):
        del details["collected"], details["high"], details["low"]
        details["amount"] = record.handed_over()
    elif record.kind == commands.BOOT:
        details["cause"] = name_of(commands.BOOT_CAUSES, details["cause"])
    elif record.kind == commands.NO_ROLL:
        details["cause"] = name_of(commands.NO_ROLL_CAUSES, details["cause"])
    elif record.kind == commands.DICE_SET:
        details["name"] = dice_set_of(record)
    elif record.text:
        details["text"] = record.text.decode(errors="replace")
    return details
