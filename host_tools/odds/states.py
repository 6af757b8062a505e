"""A live wager's states, with those that have the same future taken as one.

Progress is a row of bits, one for each place. An event's places lie together and fill from the
lowest, and a marker is complete once its own are all full.
"""

from collections.abc import Iterator, Mapping
from functools import reduce
from operator import or_

from host_tools.odds.never_paid import markers_that_matter
from host_tools.odds.steps import steps_of
from host_tools.odds.symmetry import Swap, swaps_of
from host_tools.rules.craps.description import Description

State = tuple[int, int]  # the progress and the point, or SETTLED and the level
SETTLED = -1


class States:
    def __init__(self, wager: Description, game: str, returns: Mapping[int, int]) -> None:
        """`returns` has the stakes returned at each level that has an award."""
        markers = markers_that_matter(wager, game, returns)
        self._by_name = wager.by_name
        best = [level for level in returns if returns[level] == max(returns.values())]
        self._settles_from = min(best) if wager.by_name else len(wager.markers)

        self._places: dict[str, int] = {}
        for event, times in sorted(need for each in markers.values() for need in each.needs):
            self._places[event] = times
        counts = list(self._places.values())
        self._first = {event: sum(counts[:index]) for index, event in enumerate(self._places)}
        self._firsts = sum(1 << first for first in self._first.values())
        self._markers = {
            level: sum(self._bits(*need) for need in each.needs) for level, each in markers.items()
        }
        # By name, the places that no better marker needs can no longer pay, and count as full.
        self._spent = {
            level: (1 << sum(counts)) - 1 & ~reduce(or_, self._better_than(level), 0)
            for level in (markers if wager.by_name else ())
        }

        steps = steps_of(wager, game, self._places)
        self._steps = {
            point: [(sum(map(self._bits, step.events)), step, ways) for step, ways in falls.items()]
            for point, falls in steps.items()
        }
        swaps = swaps_of(list(self._places), steps, markers, wager.by_name)
        self._swaps = [(self._shifts(swap), swap.points) for swap in swaps]
        self._known: dict[State, State] = {}

    def moves(self, state: State) -> Iterator[tuple[State, int]]:
        progress, point = state
        if progress == SETTLED:
            return
        for places, step, ways in self._steps[point]:
            advanced = progress | (progress << 1 | self._firsts) & places
            if step.ends:
                yield (SETTLED, self._level(advanced)), ways
            else:
                yield self.state_of(advanced, step.point_after), ways

    def state_of(self, progress: int, point: int) -> State:
        if (progress, point) not in self._known:
            level = self._level(progress)
            self._known[progress, point] = (
                (SETTLED, level)
                if level >= self._settles_from
                else self._least_twin(progress | self._spent.get(level, 0), point)
            )
        return self._known[progress, point]

    @staticmethod
    def order(state: State) -> tuple[int, int, int]:
        """Progress only grows. Within it, every point leads to the come-out, which goes last."""
        return state[0].bit_count(), state[0], -state[1]

    def _level(self, progress: int) -> int:
        complete = [level for level, bits in self._markers.items() if progress & bits == bits]
        return max(complete, default=0) if self._by_name else len(complete)

    def _least_twin(self, progress: int, point: int) -> State:
        """Of the states that swaps turn into one another, the least stands for them all."""
        before = None
        while progress != before:
            before = progress
            for shifts, points in self._swaps:
                swapped = progress
                for bits, distance in shifts:
                    differing = (swapped ^ swapped >> distance) & bits
                    swapped ^= differing | differing << distance
                if swapped < progress:
                    progress, point = swapped, points.get(point, point)
        return progress, point

    def _bits(self, event: str, times: int | None = None) -> int:
        return (1 << (times or self._places[event])) - 1 << self._first[event]

    def _better_than(self, level: int) -> list[int]:
        return [bits for other, bits in self._markers.items() if other > level]

    def _shifts(self, swap: Swap) -> list[tuple[int, int]]:
        """For each two events that trade, the lower one's bits and how far off the other's are."""
        return [
            (self._bits(one), self._first[other] - self._first[one])
            for one, other in swap.events.items()
            if self._first[one] < self._first[other]
        ]
