"""A record's outcomes, in the terms that people and scripts use."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from firmware import commands, faults, outcomes
from firmware.cards import BONUS_CLASSES
from firmware.devices.shaker import messages, read_refusals
from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.output.printable import printable
from host_tools.rules.craps.description import description_of

Event = dict[str, Any]

CASHIER = (commands.BUY_IN, commands.CASH_OUT)
_FLAG_NAMES = {
    outcomes.HELD: "needs_key",
    outcomes.TAX: "tax_flag",
    outcomes.DECLARED: "declared",
    outcomes.CREDIT: "credit",
}
_POSITIONS = 7  # the dealer and six seats, empty or not
_REFUSALS = read_refusals.REFUSALS | messages.REFUSALS


def place_of(slot: int, config: Mapping[str, Any]) -> tuple[int, str]:
    """A slot's spot, from 1, and its wager's name. Raises IndexError if there is no such wager."""
    return (slot & commands.SPOT_MASK) + 1, config["wagers"][slot >> commands.SPOT_BITS]["name"]


def level_in(config: Mapping[str, Any], wager: str, level: int) -> int | str:
    """A level as people know it: a class's or a marker's name if it has one, or its number."""
    for terms in config["wagers"]:
        if terms["name"] == wager and terms.get("by") == "name":
            with suppress(UserError, IndexError):
                return description_of(terms).markers[level - 1].name if level else "none"
    return BONUS_CLASSES[level] if wager == "asia-bonus" and level < len(BONUS_CLASSES) else level


def name_of(names: Sequence[str], code: int) -> str:
    """A later firmware's code has no name here, and shows as its number."""
    return names[code] if code < len(names) else str(code)


def refusal_in_words(code: int) -> str:
    return _REFUSALS.get(code, f"refusal {code}")


def kind_of(record: Record) -> str:
    name, _ = commands.KINDS[record.kind]
    return name


def dice_of(record: Record) -> list[int]:
    """Those of a `roll` or `shake`. Unlike `faces()` it keeps a 0, so that a wrong one shows."""
    return record.fields


def dice_set_of(record: Record) -> str:
    return printable(record.text.decode(errors="replace"))


def amount_of(record: Record) -> int:
    """The cents of a `buy-in`, `cash-out` or `paid`. What the dealer collected is negative."""
    return record.amount if record.kind == commands.BUY_IN else record.handed_over()


def written_off_by(record: Record) -> int:
    """The cents of a `write-off`, in credits and chips together."""
    return record.credits_written_off() + sum(move.cents for move in record.moves)


def limit_names(config: Mapping[str, Any]) -> list[str]:
    return ["standard", *(each["name"] for each in config.get("limits", []))]


def events_of(record: Record, config: Mapping[str, Any]) -> list[Event]:
    own = _own_event(record, config)
    money = [_outcome_event(outcome, config) for outcome in record.outcomes]
    if record.kind in commands.CORRECTIONS:
        reason = {"reason": name_of(commands.REASONS, record.reason)}
        own, money = own and own | reason, [event | reason for event in money]
    return ([own] if own else []) + money + _chips_events(record, config)


def _own_event(record: Record, config: Mapping[str, Any]) -> Event | None:
    event: Event = {"type": kind_of(record)}
    match record.kind:
        case commands.LATE_CHIP:
            spot, wager = place_of(record.slot, config)
            return event | {"spot": spot, "wager": wager}
        case commands.FAULT:
            return event | {"fault": faults.title(record.code), "active": bool(record.active)}
        case commands.SHAKE | commands.DRAW:
            count = record.number if record.kind == commands.DRAW else sum(record.faces())
            return {"type": "start", "position": (count - 1) % _POSITIONS}
        case commands.NO_ROLL if record.cause != commands.CALLED:
            return event | {"cause": name_of(commands.NO_ROLL_CAUSES, record.cause)}
        case commands.READING:
            refusal = refusal_in_words(record.refusal) if record.refusal else None
            return event | {"refusal": refusal, "dice": record.faces()}
        case commands.DISAGREEMENT:
            return event | {"read": record.faces()}
        case commands.FIRST_DIE:
            return event | {"face": record.face}
        case commands.CANCEL:
            return event | {"cause": name_of(commands.CANCEL_CAUSES, record.cause)}
        case commands.BUY_IN | commands.CASH_OUT:
            return event | {"spot": record.spot, "amount": amount_of(record)}
        case commands.RESTAKE:
            spot, wager = place_of(record.slot, config)
            return event | {"spot": spot, "wager": wager, "stake": record.stake, "was": record.was}
        case commands.SET_POINT:
            return event | {"point": record.point or None}
        case commands.WRITE_OFF:
            return event | {"spot": record.spot, "amount": written_off_by(record)}
        case commands.HAND_PAY:
            return event | {"spot": record.spot, "amount": record.amount}
        case commands.STAFF:
            return event | {"staff": record.staff, "role": name_of(commands.ROLES, record.role)}
        case commands.SIGN_IN | commands.APPROVE | commands.WRONG_PIN:
            return event | {"staff": record.staff or None}
        case commands.SIGN_OUT | commands.OPEN_TABLE | commands.CLOSE_TABLE:
            return event
        case commands.LIMITS:
            return event | {"limits": name_of(limit_names(config), record.limits)}
        case commands.CRASH:
            return event | {"traceback": record.text.decode(errors="replace")}
    return None


def _outcome_event(outcome: outcomes.Outcome, config: Mapping[str, Any]) -> Event:
    spot, wager = place_of(outcome.slot, config)
    type_ = outcomes.TYPES[outcome.type]
    event = {"type": type_, "spot": spot, "wager": wager, "stake": outcome.stake}
    if outcome.type != outcomes.REFUND:
        event |= {"level": level_in(config, wager, outcome.level), "returned": outcome.returned}
    return event | {name: True for flag, name in _FLAG_NAMES.items() if outcome.flags & flag}


def _chips_events(record: Record, config: Mapping[str, Any]) -> list[Event]:
    """Credits and hand pays belong to no wager. Release 0.1.0 recorded no other moves."""
    if record.kind == commands.WRITE_OFF:
        return []  # its moves are those that will never be made
    if record.kind == commands.HAND_PAY:
        return [_chips(record.spot, None, outcomes.PAY, record.amount)]
    if record.kind in CASHIER:
        cents = amount_of(record)
        way = outcomes.PAY if record.kind == commands.CASH_OUT and cents > 0 else outcomes.COLLECT
        return [_chips(record.spot, None, way, abs(cents))]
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
