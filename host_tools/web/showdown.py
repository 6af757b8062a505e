"""How a seat's round of Asia Poker ended: both sides' hands, and why each wager paid as it did."""

from firmware.cards import BONUS_CLASSES, hand_text
from host_tools.journal.events import Event
from host_tools.output.money import dollars
from host_tools.rules.asia import Setting, describe_setting
from host_tools.rules.asia.terms import MAIN
from host_tools.rules.config import Config
from host_tools.sign import Posting
from host_tools.web.sockets import Json
from host_tools.web.visits import Showdown

_HANDS = ("High", "Medium", "Low")
_WINNERS = {"won": "You", "lost": "Dealer", "copy": "Dealer (copy)", "foul": "Dealer (foul)"}


def showdown_state(showdown: Showdown, config: Config, postings: list[Posting]) -> Json:
    """`hands` is empty unless the seat's cards were entered."""
    wheel = config["wagers"][0].get("wheel", "lowest")
    own = describe_setting(showdown.own, wheel) if showdown.own else None
    dealers = describe_setting(showdown.dealers, wheel) if showdown.dealers else None
    settled = {each["wager"]: each for each in showdown.settlements}
    return {
        "hands": [
            {
                "name": name,
                "own": _hand(own, index),
                "dealer": _hand(dealers, index) if dealers else None,
                "winner": _WINNERS[own.verdicts(dealers)[index]] if dealers else "",
            }
            for index, name in enumerate(_HANDS)
            if own
        ],
        "reasons": [
            {
                "title": each.title,
                "why": _main(event, own) if each.name == MAIN else _bonus(event, each),
            }
            for each in postings
            if (event := settled.get(each.name))
        ],
    }


def _hand(setting: Setting, index: int) -> Json:
    cards = hand_text(list(setting.cards)).split(" / ")[index].split()
    return {"cards": cards, "class": setting.class_names[index].replace("-", " ")}


def _main(event: Event, own: Setting | None) -> str:
    result = _result(event, "1 to 1")
    if event["cause"] == "surrender":
        return f"You surrendered, {result}."
    if own and own.foul:
        return f"Your hands were set out of order. That is a foul, {result}."
    if event.get("declared"):
        declared = "a win" if event["returned"] else "a loss"
        return f"The dealer declared {declared} without entering both sides' cards, {result}."
    return f"You won {event['level']} of 3 hands, and 2 are needed, {result}."


def _bonus(event: Event, posting: Posting) -> str:
    level = BONUS_CLASSES.index(event["level"])
    held = posting.levels[level] if level else "no paying hand"
    held = held[0].lower() + held[1:]
    odds = next((each.odds for each in posting.pays if level in each.levels), "")
    if event.get("declared"):
        found = f"The dealer declared {held} without entering your cards"
    else:
        found = f"Your seven cards make {held}"
    is_capped = posting.max_win and event["returned"] - event["stake"] == posting.max_win
    return f"{found}, {_result(event, odds)}{', the maximum win' if is_capped else ''}."


def _result(event: Event, odds: str) -> str:
    stake, win = dollars(event["stake"]), event["returned"] - event["stake"]
    return f"so {stake} wins {dollars(win)} at {odds}" if win >= 0 else f"so {stake} loses"
