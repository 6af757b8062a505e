"""A wager of the house's own in players' words, all made from its description."""

from host_tools.rules.craps.description import Description
from host_tools.sign.words import OPENS, WagerWords, counted

_ENDS = {"seven": "Any 7 settles the wager", "seven-out": "The seven-out settles the wager"}


def words_of(wager: Description) -> WagerWords:
    count = len(wager.markers)
    if wager.by_name:
        heading, levels = "Result", ("No award yet", *(each.name for each in wager.markers))
        paid, top = "Only the best result completed is paid.", "the top award pays"
    else:
        heading, levels = "Markers complete", counted("marker", count)
        paid = "A marker is complete once all that it lists has happened."
        top = "completing every marker pays"
    rules = (
        paid,
        "Rolls count from when you bet, in any order, and need not be in a row.",
        f"{_ENDS[wager.ends]}; {top} at once.",
        OPENS[wager.opens],
    )
    return WagerWords(wager.title, heading, levels, rules)
