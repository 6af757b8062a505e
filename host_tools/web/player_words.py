"""A terminal's results, notices and refusals, in a player's words."""

from collections.abc import Sequence

from host_tools.journal.events import Event
from host_tools.output.money import dollars
from host_tools.sign import Posting
from host_tools.sign.postings import posted_dollars

_PAUSED = "Play is paused at this table."
_CLOSED = "Betting had closed."
_SET_OFF = "set against chips that you still owe"
_REFUSALS = {
    "under-minimum": "The smallest bet is {min}.",
    "over-maximum": "The largest bet is {max}.",
    "too-few-credits": "You do not have enough credits.",
    "wager-locked": "That bet is in play, and cannot be changed.",
    "wager-changed": "Your bet has changed. Look at it, and try again.",
    "in-chips": "That bet was made with chips. Ask the dealer.",
    "lone-bonus": "Place your main bet first.",
    "point-is-set": "It opens again with the next shooter.",
    "come-out-only": "It opens again before the next come-out roll.",
    "after-seven-only": "It opens again after the next 7.",
    "moved-on": "Too late: play has moved on.",
    "lapsed": "It was too long on its way to the table.",
    "closed-until-roll": _CLOSED,
    "closed-for-round": _CLOSED,
    "die-keyed": "The dice had been thrown.",
    "throw-uncounted": _CLOSED,
    "table-closed": "The table is closed.",
    "no-dealer": "The table is waiting for a dealer.",
    "credits-off": "This table takes no credits.",
    "door-open": _PAUSED,
    "journal-full": _PAUSED,
}
_REFUNDS = {
    "refund": "Cancelled by the supervisor",
    "misdeal": "Misdeal",
    "bet": "No main bet",
}


def refusal_in_words(code: str, posting: Posting) -> str:
    words = _REFUSALS.get(code, "The table did not take it. Ask the dealer.")
    return words.format(min=posted_dollars(posting.min), max=posted_dollars(posting.max))


def wins_in_words(events: Sequence[Event]) -> str:
    """What these settlements or reversals returned, with the stake apart. Losses add nothing."""
    stake = sum(each["stake"] for each in events if each["returned"])
    win = sum(each["returned"] for each in events) - stake
    return f"{dollars(win)} win + {dollars(stake)} stake"


def news_in_words(events: list[Event], posting: Posting, due: int) -> str:
    """One wager's news. `due` is the chips that the dealer has yet to give there, or to take."""
    if not events:
        return ""
    if all(each.get("credit") for each in events):
        due = 0
    if events[0]["cause"] != "void":
        return _outcome(events[0], due)
    reversals = [each for each in events if each["type"] == "reversal"]
    refunded = sum(each["stake"] for each in events if each["type"] == "refund")
    said = []
    if any(each["returned"] for each in reversals):
        said.append(f"{wins_in_words(reversals)} {'owed back' if due < 0 else 'reversed'}")
    elif reversals:
        said.append("loss undone")
    if refunded:
        said.append(f"later bet of {_refunded(refunded, due)}")
    return f"{'Roll' if posting.markers else 'Round'} voided: {'; '.join(said)}"


def notice_in_words(notice: Event, noun: str, balance: int) -> str:
    """`noun` is "roll" or "round". It is empty for a win that met no debt."""
    if notice["type"] == "win":
        repaid = notice["repaid"] + max(0, notice["credited"] - max(0, balance))
        return f"{dollars(repaid)} of your win and stake went to repay your debt." if repaid else ""
    if notice["type"] == "write-off":
        return f"The supervisor wrote off your debt of {dollars(notice['amount'])}."
    if notice["type"] == "hand-pay":
        return f"The supervisor approved a hand pay of {dollars(notice['amount'])}, in chips."
    count, taken = notice["count"], notice["taken"]
    voided = f"A {noun} was voided" if count == 1 else f"{count} {noun}s were voided"
    return f"{voided}, which reversed {wins_in_words(taken)}." if taken else f"{voided}."


def _outcome(event: Event, due: int) -> str:
    stake = dollars(event["stake"])
    if event["type"] == "restake":
        return f"The supervisor changed this bet from {dollars(event['was'])} to {stake}"
    if event["type"] == "refund":
        return f"{_REFUNDS[event['cause']]}: {_refunded(event['stake'], due)}"
    if not event["returned"]:
        return f"Last bet: lost {stake}"
    won = wins_in_words([event])
    if due < 0:
        return f"Last bet: {won} {_SET_OFF}"
    if due > 0:
        part = f", of which {dollars(due)} is" if due < event["returned"] else ""
        return f"Last bet: {won}{part} due from the dealer"
    return f"Last bet: paid {won}{'' if event.get('credit') else ' in chips'}"


def _refunded(cents: int, due: int) -> str:
    return f"{dollars(cents)} {'due back' if due > 0 else _SET_OFF if due else 'refunded'}"
