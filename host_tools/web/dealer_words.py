"""Records and refusals as the dealer's page says them: with titles, and no internal name."""

import re
from collections.abc import Sequence

from host_tools.journal.events import Event
from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.sign import postings_of
from host_tools.web.player_words import wins_in_words

_WINS_LISTED = 3
_RECORDS = {
    "staff": "Number {staff} is on the roster as a {role}",
    "sign-in": "Dealer {staff} signed in",
    "sign-out": "The dealer signed out",
    "approve": "Supervisor {staff} approved",
    "open-table": "Table opened",
    "close-table": "Table closed",
    "limits": "Limits changed to {limits}",
    "refund": "Refund of {stake} on {wager} at spot {spot}",
    "restake": "Stake on {wager} at spot {spot} changed to {stake}, from {was}",
    "set-point": "Point set to {point}",
    "write-off": "Debt of {amount} at spot {spot} written off",
    "hand-pay": "Hand pay of {amount} for spot {spot}",
}
_REFUSALS = {
    "collect it with cash-out": "choose Collect first",
    "That cash-out needs": "Cashing that out needs",
}


def titles_in(config: Config) -> dict[str, str]:
    return {each.name: each.title for each in postings_of(config)}


def record_in_words(events: Sequence[Event], titles: dict[str, str]) -> str:
    """`events` are those of one record: a correction, a void, or an order of the shift."""
    if events[0]["type"] == "void":
        return _void(events, titles)
    said = "; ".join(_event(each, titles) for each in events if each["type"] in _RECORDS)
    reason = events[0].get("reason")
    return f"{said} ({reason.replace('-', ' ')})" if reason else said


def refusal_in_words(refusal: str, titles: dict[str, str]) -> str:
    for theirs, ours in _REFUSALS.items():
        refusal = refusal.replace(theirs, ours)
    refusal = re.sub(r"(?<=\$)\d{4,}", lambda whole: f"{int(whole[0]):,}", refusal)
    # Only where a name stands, as a wager may be called "all" or "table".
    return re.sub(r"(?<=mum: )\S+(?= takes)", lambda name: titles.get(name[0], name[0]), refusal)


def _event(event: Event, titles: dict[str, str]) -> str:
    if event.get("role") == "none":
        return f"Number {event['staff']} is off the roster"
    facts = event | {key: dollars(event[key]) for key in ("stake", "was", "amount") if key in event}
    facts |= {"wager": titles.get(event.get("wager", "")), "point": event.get("point") or "off"}
    return _RECORDS[event["type"]].format_map(facts)


def _void(events: Sequence[Event], titles: dict[str, str]) -> str:
    reversals = [each for each in events if each["type"] == "reversal"]
    wins = [each for each in reversals if each["returned"]]
    taken = [
        f"{wins_in_words([each])} on {titles[each['wager']]} at spot {each['spot']}"
        for each in wins
    ]
    if len(taken) > _WINS_LISTED:
        taken = [f"{len(wins)} wins, {wins_in_words(wins)} in all"]
    said = [f"{'Round' if 'asia-poker' in titles else 'Roll'} voided"]
    # The record does not say that any chips have moved. The spot's card shows what is owed.
    said.append(f"Reversed: {'; '.join(taken)}" if taken else "No win was reversed")
    if lost := sum(each["stake"] for each in reversals if not each["returned"]):
        said.append(f"Losses undone: {dollars(lost)}")
    if refunded := sum(each["stake"] for each in events if each["type"] == "refund"):
        said.append(f"Later bets cancelled: {dollars(refunded)}")
    return ". ".join(said)
