"""The awards that can never be paid, as far as the markers show it without the odds."""

from collections import Counter
from collections.abc import Collection

from host_tools.rules.craps.description import Description, Marker
from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import POINT_NUMBERS

ONLY_PAIR = {"2": "1-1", "3": "1-2", "11": "5-6", "12": "6-6"}


def markers_that_matter(wager: Description, game: str, paid: Collection[int]) -> dict[int, Marker]:
    """By their numbers from 1: all but those that cannot change the wager's level."""
    idle = never_paid(wager, game, paid) if wager.by_name else unmeetable(wager, game)
    return {
        number: marker
        for number, marker in enumerate(wager.markers, 1)
        if number not in idle and (number in paid or not wager.by_name)
    }


def unmeetable(wager: Description, game: str) -> dict[int, str]:
    """For each marker that cannot be completed, by its number, the need that stops it."""
    absent = {f"point {total}" for total in POINT_NUMBERS["crapless"] - POINT_NUMBERS[game]}
    return {
        number: need.event
        for number, marker in enumerate(wager.markers, 1)
        for need in marker.needs
        if need.event in absent
    }


def never_paid(wager: Description, game: str, paid: Collection[int]) -> dict[int, str]:
    """Of the levels in `paid`, those at which the wager surely never settles, each with why."""
    stopped = unmeetable(wager, game)
    markers = {n: each for n, each in enumerate(wager.markers, 1) if n not in stopped}
    brings = {}  # the markers that are always complete by the time that each one is
    for number, marker in markers.items():
        hits = _fewest_hits(marker, wager.opens)
        brings[number] = frozenset(
            n for n, each in markers.items() if all(hits[event] >= k for event, k in each.needs)
        )

    if wager.by_name:
        reasons = {n: f"it needs {need}, which {game} does not have" for n, need in stopped.items()}
        for number, brought in brings.items():
            if max(brought) > number:
                better = markers[max(brought)].name
                reasons[number] = f"{better} is always complete by then, and outranks it"
    else:
        possible = _possible_counts(brings.values())
        needs = " or ".join(dict.fromkeys(stopped.values()))
        reasons = {
            count: "markers that are completed together always skip that count"
            if count <= len(markers)
            else f"{game} has no {needs}, so the count stops at {len(markers)}"
            for count in paid
            if count not in possible
        }
    return {level: reasons[level] for level in sorted(paid) if level in reasons}


def _fewest_hits(marker: Marker, opens: Window) -> Counter[str]:
    """How often each event must have happened, at the least, once `marker` is complete."""
    hits = Counter(dict(marker.needs))
    by_pairs: Counter[str] = Counter()
    by_points: Counter[str] = Counter()
    for event, times in marker.needs:
        if "-" in event:
            by_pairs[str(sum(map(int, event.split("-"))))] += times
        elif event.startswith("point "):
            by_points["point"] += times
            # A point is rolled to set it and again to make it, unless the wager found it set.
            by_points[event.removeprefix("point ")] = 2 * times - (opens == Window.ANY_ROLL)
    hits |= by_pairs | by_points
    return hits | Counter({pair: hits[total] for total, pair in ONLY_PAIR.items()})


def _possible_counts(brings: Collection[frozenset[int]]) -> set[int]:
    """Markers that bring one another are counted together, and after the others that they bring."""
    counts = {0}
    for brought, together in sorted(Counter(brings).items(), key=lambda each: len(each[0])):
        counts |= {count + together for count in counts if count + together >= len(brought)}
    return counts
