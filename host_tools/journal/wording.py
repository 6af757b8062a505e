"""Events in words."""

from collections.abc import Sequence

from host_tools.journal.events import Event
from host_tools.output.money import dollars
from host_tools.output.printable import printable


def dice_in_words(faces: Sequence[int]) -> str:
    return "-".join(map(str, faces))


def event_in_words(event: Event) -> str:
    is_correction = "reason" in event and event["type"] != "refused"
    return _what_happened(event) + (f" ({event['reason']})" if is_correction else "")


def _what_happened(event: Event) -> str:
    match event["type"]:
        case "refused":
            return f"refused: {event['reason']}"
        case "report":
            return str(event["text"])
        case "fault":
            return f"fault: {event['fault']}{'' if event['active'] else ' is over'}"
        case "crash":
            return "\n".join(["crash:", *map(printable, event["traceback"].rstrip().split("\n"))])
        case "late-chip":
            return f"late chip: spot {event['spot']} {event['wager']} is no wager"
        case "start":
            position = event["position"]
            return f"start: the deal begins at {f'seat {position}' if position else 'the dealer'}"
        case "no-roll":
            return f"no roll: {event['cause']}"
        case "reading" if event["refusal"]:
            return f"the dice head gave no read: {event['refusal']}"
        case "reading":
            return f"the dice head read {dice_in_words(event['dice'])}, for the dealer to confirm"
        case "disagreement":
            return f"disagreement: the dealer overrules the read of {dice_in_words(event['read'])}"
        case "cash-out" if event["amount"] < 0:
            return f"cash-out: spot {event['spot']} repays a debt of {dollars(-event['amount'])}"
        case "restake":
            return f"restake: {_wager(event)}, from {dollars(event['was'])}"
        case "set-point":
            return f"set-point: {event['point'] or 'off'}"
        case "staff":
            return f"staff: {event['staff']} {event['role']}"
        case "sign-in" | "approve" | "wrong-pin":
            return f"{event['type']}: {event['staff'] or 'a number that is not on the roster'}"
        case "sign-out" | "open-table" | "close-table":
            return str(event["type"])
        case "limits":
            return f"limits: {printable(event['limits'])}"
        case "buy-in" | "cash-out" | "write-off" | "hand-pay":
            return f"{event['type']}: spot {event['spot']} {dollars(event['amount'])}"
        case "first-die":
            return f"first die: {event['face']} is keyed, and betting is shut"
        case "cancel":
            return f"die cancelled: {event['cause']}"
        case "chips":
            place = f"spot {event['spot']} {event['wager'] or ''}".rstrip()
            return f"chips: {place} {dollars(event['amount'])}, {event['from']} to {event['to']}"
        case "refund":
            return f"refund: {_wager(event)}"
    win = event["returned"] - event["stake"]
    result = f"wins {dollars(win)}" if win > 0 else "loses" if win else "gets its stake back"
    note = ", declared" if "declared" in event else ""
    note += ", tax flag" if "tax_flag" in event else ""
    if "needs_key" in event:
        note += f", {'its cash-out ' if 'credit' in event else ''}needs the supervisor's key"
    return f"{event['type']}: {_wager(event)} {result}{_level(event)}{note}"


def _level(event: Event) -> str:
    level = event["level"]
    if isinstance(level, str):
        return "" if level == "none" else f" with {level}"
    if event["wager"] == "asia-poker":
        # A declaration says only who won, and 0 may be a foul or a surrender.
        return "" if "declared" in event or not level else f" with {level} of 3 hands"
    return f" at level {level}"


def _wager(event: Event) -> str:
    funding = " on credits" if "credit" in event else ""
    return f"spot {event['spot']} {event['wager']} {dollars(event['stake'])}{funding}"
