"""What completes a marker, in the words that signs and par sheets share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from host_tools.rules.craps.description import Marker, Need


def all_of(needs: Iterable[Need]) -> str:
    """Such as "Dice 1-3 and 2-2 rolled, and point 4 made twice"."""
    return _capital(_every(needs))


def any_of(markers: Sequence[Marker]) -> str:
    """Such as "Same point (4 or 10) made 3 times", for markers that have one award."""
    lone = [each.needs[0] for each in markers if len(each.needs) == 1]
    rest = [_every(each.needs) for each in markers if each.needs[1:]]
    return _capital("; or ".join([*_phrases(lone, "or"), *rest]))


def in_spoken_order(markers: Sequence[Marker]) -> list[Marker]:
    """As `any_of` comes to them."""
    lone = [each for each in markers if len(each.needs) == 1]
    phrases = [_phrase_of(each.needs[0]) for each in lone]
    lone.sort(key=lambda each: phrases.index(_phrase_of(each.needs[0])))
    return lone + [each for each in markers if each.needs[1:]]


def _every(needs: Iterable[Need]) -> str:
    *others, last = _phrases(needs, "and")
    return ", ".join([*others, f"and {last}"]) if others else last


def _phrases(needs: Iterable[Need], joint: str) -> list[str]:
    """One for the needs of each kind and count."""
    alike = defaultdict(list)
    for need in dict.fromkeys(needs):
        alike[_phrase_of(need)].append(need.event.rpartition(" ")[2])
    return [_phrase(kind, numbers, times, joint) for (kind, times), numbers in alike.items()]


def _phrase_of(need: Need) -> tuple[str, int]:
    event, times = need
    return "any" if event == "point" else "dice" if "-" in event else event.rpartition(" ")[
        0
    ], times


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
