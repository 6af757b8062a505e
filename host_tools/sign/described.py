"""A wager of the house's own in players' words, all made from its description."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from host_tools.rules.craps.description import Description, Marker, Need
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


def all_of(needs: Iterable[Need]) -> str:
    """Such as "Dice 1-3 and 2-2 rolled, and point 4 made twice"."""
    return _capital(_every(needs))


def any_of(markers: Sequence[Marker]) -> str:
    """Such as "Same point (4 or 10) made 3 times", for markers that have one award."""
    lone = [each.needs[0] for each in markers if len(each.needs) == 1]
    rest = [_every(each.needs) for each in markers if each.needs[1:]]
    return _capital("; or ".join([*_phrases(lone, "or"), *rest]))


def _every(needs: Iterable[Need]) -> str:
    *others, last = _phrases(needs, "and")
    return ", ".join([*others, f"and {last}"]) if others else last


def _phrases(needs: Iterable[Need], joint: str) -> list[str]:
    """One for the needs of each kind and count."""
    alike = defaultdict(list)
    for event, times in dict.fromkeys(needs):
        kind, _, number = event.rpartition(" ")
        alike["any" if event == "point" else "dice" if "-" in event else kind, times].append(number)
    return [_phrase(kind, numbers, times, joint) for (kind, times), numbers in alike.items()]


def _phrase(kind: str, numbers: list[str], times: int, joint: str) -> str:
    if kind == "any":
        return "any point made" if times == 1 else f"any {times} points made"
    *others, last = numbers
    listed = f"{', '.join(others)} {joint} {last}" if others else last
    verb = "made" if kind == "point" else "rolled"
    often = {1: "", 2: " twice"}.get(times, f" {times} times")
    if others and joint == "and":
        kind = "points" if kind == "point" else kind
        verb = f"each {verb}" if often else verb
    elif others and often:
        kind = f"same {kind or 'total'}"  # or two 4s and a 10 would read as three
        listed = f"({listed})"
    return f"{kind} {listed} {verb}{often}".lstrip()


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
