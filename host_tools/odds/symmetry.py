"""Finds the swaps of events that change neither the dice nor the wager.

A swap is only proposed here, and then tried on every step and marker. So one that is missed costs
time, and cannot make a figure wrong.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from host_tools.odds.steps import Step
from host_tools.rules.craps.description import Marker


class Swap(NamedTuple):
    """Each mapping holds both ways, and leaves out what stays."""

    events: dict[str, str]
    points: dict[int, int]


def swaps_of(
    events: Sequence[str],
    steps: Mapping[int, Counter[Step]],
    markers: Mapping[int, Marker],
    by_name: bool,
) -> list[Swap]:
    def keeps_all(swap: Swap) -> bool:
        return (
            set() < set(swap.events.values()) <= set(events)
            and _keeps_markers(swap, markers, by_name)
            and _keeps_steps(swap, steps)
        )

    # One twin for each event is enough, as swaps of neighbours can sort any row.
    twins: dict[str, Swap] = {}
    for one, other in combinations(events, 2):
        if one not in twins and keeps_all(swap := Swap({one: other, other: one}, {})):
            twins[one] = swap
    mirrors = (_mirror(total, events, steps) for total in range(2, 7))
    return [*reversed(twins.values()), *filter(keeps_all, mirrors)]


def _mirror(total: int, events: Sequence[str], steps: Mapping[int, Counter[Step]]) -> Swap:
    """All about one total, for all about the total on the dice's undersides: 4 for 10."""
    names = {f"{total}": f"{14 - total}", f"point {total}": f"point {14 - total}"}
    names |= {f"{a}-{total - a}": f"{7 - total + a}-{7 - a}" for a in range(1, total // 2 + 1)}
    names |= {other: one for one, other in names.items()}
    return Swap(
        {event: names[event] for event in events if event in names},
        {total: 14 - total, 14 - total: total} if total in steps else {},
    )


def _keeps_markers(swap: Swap, markers: Mapping[int, Marker], by_name: bool) -> bool:
    """Markers that are only counted may trade places. Those that name a level may not."""

    def seen_through(names: Mapping[str, str]) -> Counter[object]:
        return Counter(
            (by_name and level, frozenset((names.get(event, event), n) for event, n in each.needs))
            for level, each in markers.items()
        )

    return seen_through(swap.events) == seen_through({})


def _keeps_steps(swap: Swap, steps: Mapping[int, Counter[Step]]) -> bool:
    def swapped(step: Step) -> Step:
        events = frozenset(swap.events.get(event, event) for event in step.events)
        return Step(events, swap.points.get(step.point_after, step.point_after), step.ends)

    return all(
        {swapped(step): ways for step, ways in falls.items()} == steps[swap.points.get(at, at)]
        for at, falls in steps.items()
    )
