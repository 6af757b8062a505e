"""Events in words."""

from host_tools.journal.events import Event
from host_tools.money import dollars


def event_in_words(event: Event) -> str:
    match event["type"]:
        case "refused":
            return f"refused: {event['reason']}"
        case "report":
            return str(event["text"])
        case "fault":
            return f"fault: {event['fault']}{'' if event['active'] else ' is over'}"
        case "crash":
            return "crash:\n" + "".join(
                char if char.isprintable() or char == "\n" else "?"
                for char in event["traceback"].rstrip()
            )
        case "late-chip":
            return f"late chip: spot {event['spot']} {event['wager']} is no wager"
        case "refund":
            return f"refund: {_wager(event)}"
    win = event["returned"] - event["stake"]
    result = f"wins {dollars(win)}" if event["returned"] else "loses"
    note = ", tax flag" if "tax_flag" in event else ""
    note += ", needs the supervisor's key" if "needs_key" in event else ""
    return f"{event['type']}: {_wager(event)} {result} at level {event['level']}{note}"


def _wager(event: Event) -> str:
    return f"spot {event['spot']} {event['wager']} {dollars(event['stake'])}"
