"""What a throw of two dice means, given the point."""

from functools import cache
from typing import NamedTuple

FACES = range(1, 7)

POINT_NUMBERS = {
    "craps": {4, 5, 6, 8, 9, 10},
    "crapless": {2, 3, 4, 5, 6, 8, 9, 10, 11, 12},
}

Pair = tuple[int, int]  # the lower face first


class Throw(NamedTuple):
    pair: Pair
    total: int
    makes_point: bool
    is_seven_out: bool
    point_after: int | None


@cache
def throw_of(game: str, point: int | None, a: int, b: int) -> Throw:
    """The throw of faces `a` and `b` while `point` is set, or on a come-out if it is None."""
    total = a + b
    makes_point = total == point
    is_seven_out = total == 7 and point is not None

    if makes_point or is_seven_out:
        point_after = None
    elif point is None and total in POINT_NUMBERS[game]:
        point_after = total
    else:
        point_after = point

    return Throw((min(a, b), max(a, b)), total, makes_point, is_seven_out, point_after)
