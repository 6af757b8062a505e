"""The steps of `hand_as_json` in words."""

from collections import defaultdict
from typing import Any

from host_tools.journal.events import Event
from host_tools.journal.wording import dice_in_words, event_in_words
from host_tools.output.money import dollars
from host_tools.output.printable import printable
from host_tools.replay import asia, craps
from host_tools.replay.hand_overs import HANDS_SEARCHED
from host_tools.replay.markers import markers_in_words

_FIRST_BOOT = 2  # a journal opens with its configuration
_PLAIN = {
    "close": "no more bets",
    "clear": "losing wagers cleared",
    "clock": "clock set",
    "config": "configuration loaded",
    "config-copy": "configuration repeated for the host",
    "program": "program recorded",
    "crash": "the program crashed",
}
# These records are their one event.
EVENTS = (
    *("fault", "late-chip", "no-roll", "reading", "disagreement", "buy-in", "cash-out"),
    *("restake", "set-point", "write-off", "hand-pay", "limits"),
    *("staff", "sign-in", "sign-out", "approve", "wrong-pin", "open-table", "close-table"),
)
_APPROVED = ("void", "refund", "restake", "set-point", "write-off", "hand-pay")
# By game: what a hand is called, and the count that a list of them shows.
_TERMS = {"asia-poker": ("round", "declared")}


def terms_for(game: str | None) -> tuple[str, str]:
    return _TERMS.get(game or "", ("hand", "rolls"))


def remarks_on(summary: dict[str, Any]) -> str:
    remarks = {
        "void": summary["voids"],
        "gap": summary["unread_records"],
        "DISAGREES": summary["disagreements"],
        "unfinished": not summary["finished"],
        "UNPAID": summary.get("unpaid"),
    }
    return " ".join(remark for remark, applies in remarks.items() if applies)


def conclusions_on(hand: dict[str, Any]) -> list[str]:
    noun, _ = terms_for(hand["game"])
    state = "" if hand["finished"] else f" The {noun} is unfinished."
    returned = f"{dollars(hand['returned'])} {'awarded' if hand['unpaid'] else 'returned'}"
    lines = [f"Settled: {dollars(hand['staked'])} staked, {returned}.{state}"]
    if hand["unpaid"]:
        places = ", ".join(f"spot {each['spot']} {each['wager']}" for each in hand["unpaid"])
        lines.append(
            f"UNPAID: No hand-over is recorded within {HANDS_SEARCHED} {noun}s for {places}."
        )
    if any(step.get("estimated") for step in hand["steps"]):
        lines.append("A time marked ~ is a lower bound: no clock was set in that stretch.")
    return lines


def effects_in_words(step: dict[str, Any]) -> list[str]:
    if step["type"] in EVENTS:
        return []
    return [_effect(each, step) for each in step["events"]]


def _effect(event: Event, step: dict[str, Any]) -> str:
    if event["type"] == "reversal":
        win = event["returned"] - event["stake"]
        result = f"win of {dollars(win)}" if event["returned"] else f"loss of {dollars(-win)}"
        result = result if win else "returned stake"
        return f"voided: spot {event['spot']} {event['wager']}, its {result} is taken back"
    words = event_in_words(event).removeprefix("settlement: ")
    return f"{words} (voided)" if "voided_by" in step and event["type"] == "settlement" else words


def step_in_words(step: dict[str, Any], game: str | None) -> str:
    voided = f", VOIDED by record {step['voided_by']}" if "voided_by" in step else ""
    is_approved = step["type"] in _APPROVED and "supervisor" in step
    approval = f", approved by {step['supervisor']}" if is_approved else ""
    return _action(step, game) + approval + voided


def _action(step: dict[str, Any], game: str | None) -> str:
    match step["type"]:
        case "roll" if "dice" in step:
            return craps.roll_in_words(step)
        case "shake" if "dice" in step:
            return f"shake {dice_in_words(step['dice'])} ({sum(step['dice'])})"
        case "draw":
            return f"draw {step['number']}"
        case "hand" if "cards" in step:
            return asia.hand_in_words(step)
        case "declare":
            return asia.declaration_in_words(step)
        case "surrender":
            return f"seat {step['seat']} surrenders"
        case "void" if game == "asia-poker":
            settle = f"record {step['takes_back']}" if "takes_back" in step else "the last settle"
            return f"void of {settle}"
        case "void":
            roll = f"record {step['takes_back']}" if "takes_back" in step else "the last roll"
            return f"void of {roll}, back to {craps.point_in_words(step)}"
        case "bet":
            stake = dollars(step["stake"]) if step["stake"] else "taken down"
            return f"bet: spot {step['spot']} {step['wager']} {stake}"
        case "paid" if game == "asia-poker" and not step["amount"]:
            return f"cleared: spot {step['spot']} {step['wager']}, no win to pay"
        case "paid" if step["amount"]:
            verb = "collected" if step["amount"] < 0 else "handed over"
            return f"{verb}: spot {step['spot']} {step['wager']} {dollars(abs(step['amount']))}"
        case "paid" | "moved":
            return f"chips moved: spot {step['spot']} {step['wager']}"
        case "boot" if step["cause"] == "power-on":
            return "power on" if step["record"] == _FIRST_BOOT else "power back on after a cut"
        case "boot":
            return f"restart: {step['cause']}"
        case "key":
            return f"supervisor's key {'on' if step['on'] else 'off'}"
        case "door":
            return f"door {'open' if step['open'] else 'shut'}"
        case "close" if step["source"] == "shaker":
            return "no more bets: a throw begins"
        case "no-roll" if not step["events"]:
            return "no roll"
        case "by":
            return f"login {printable(step['text'])} asks"
        case "dice-set":
            return f"dice set {step['name']} is now in use"
        case kind if kind in EVENTS:
            return event_in_words(step["events"][0])
    return _PLAIN.get(step["type"], str(step["type"]))


def progress_in_words(standing: list[Event]) -> list[str]:
    """A line for each wager and its progress, so that a full table stays short."""
    spots = defaultdict(list)
    for each in standing:
        spots[each["wager"], each["level"], markers_in_words(each)].append(str(each["spot"]))
    return [
        f"{wager} {_reached(level)}: spot{'s' if len(numbers) > 1 else ''} {', '.join(numbers)}"
        + markers
        for (wager, level, markers), numbers in sorted(spots.items())
    ]


def _reached(level: int | str) -> str:
    if isinstance(level, int):
        return f"at level {level}"
    return "with no award yet" if level == "none" else f"with {level}"
