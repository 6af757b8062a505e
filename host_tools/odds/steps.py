"""What the next roll can do, as one wager sees it: rolls that it cannot tell apart are one step."""

from collections import Counter
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from host_tools.rules.craps.description import Description, events_of
from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import FACES, POINT_NUMBERS, throw_of

COME_OUT = 0  # in place of a point


class Step(NamedTuple):
    events: frozenset[str]
    point_after: int
    ends: bool


def follows_point(wager: Description) -> bool:
    """If not, its odds are the same at every point, and in craps and crapless."""
    needs = (need for marker in wager.markers for need in marker.needs)
    return wager.ends == "seven-out" or any(need.event.startswith("point") for need in needs)


def points_of(wager: Description, game: str) -> list[int]:
    return [COME_OUT, *sorted(POINT_NUMBERS[game])] if follows_point(wager) else [COME_OUT]


def starts_of(wager: Description, game: str) -> list[int]:
    """The points at which it may be placed, where they matter."""
    return points_of(wager, game) if wager.opens == Window.ANY_ROLL else [COME_OUT]


def steps_of(wager: Description, game: str, events: Collection[str]) -> dict[int, Counter[Step]]:
    """At each point, how many of the 36 falls of two dice give each step."""
    steps = {point: Counter[Step]() for point in points_of(wager, game)}
    for point, a, b in product(steps, FACES, FACES):
        throw = throw_of(game, point or None, a, b)
        met = frozenset(events_of(throw)).intersection(events)
        after = throw.point_after if throw.point_after in steps else None
        ends = throw.is_seven_out if wager.ends == "seven-out" else throw.total == 7
        steps[point][Step(met, after or COME_OUT, ends)] += 1
    return steps
