"""Solves an absorbing Markov chain exactly. It knows nothing of any game."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

State = TypeVar("State", bound=Hashable)

# From a state, the relative weight of each state that can come next. Empty for a final state.
_Row = dict[int, int | Fraction]


def final_chances(
    start: State, moves: Callable[[State], Iterable[tuple[State, int]]]
) -> dict[State, Fraction]:
    """The chance of ending in each final state: one from which `moves` yields nothing.

    `moves` yields each next state with its number of equally likely ways. The chain may loop, as
    long as it always ends.
    """
    states, rows = _explore(start, moves)
    entry: _Row = {0: Fraction(1)}
    _eliminate_passing_states(rows, entry)
    return {states[number]: Fraction(chance) for number, chance in entry.items()}


def _explore(
    start: State, moves: Callable[[State], Iterable[tuple[State, int]]]
) -> tuple[list[State], list[_Row]]:
    """Number the reachable states breadth first, and list the ways out of each."""
    states = [start]
    numbers = {start: 0}
    rows = []
    for state in states:  # grows as it is walked
        row: _Row = {}
        for following, ways in moves(state):
            number = numbers.setdefault(following, len(states))
            if number == len(states):
                states.append(following)
            row[number] = row.get(number, 0) + ways
        rows.append(row)
    return states, rows


def _eliminate_passing_states(rows: list[_Row], entry: _Row) -> None:
    """Short-cut each state that is not final, until `entry` leads to final states alone.

    Whatever led into the state is shared among its ways out. Taken breadth first, little but
    `entry` still leads into a state when its turn comes, so the work stays near linear.
    """
    led_back_from: defaultdict[int, set[int]] = defaultdict(set)
    for number, row in enumerate(rows):
        for following in row:
            if following < number:
                led_back_from[following].add(number)

    for number, row in enumerate(rows):
        if not row:
            continue
        row.pop(number, None)  # staying put only delays the next move
        total = sum(row.values())
        later_sources = [source for source in led_back_from[number] if source > number]
        for source_row in [entry, *(rows[source] for source in later_sources)]:
            share = Fraction(source_row.pop(number), total)
            for following, weight in row.items():
                gain = share * weight
                source_row[following] = gain + source_row.get(following, 0)
        for following in row:
            led_back_from[following].update(later_sources)
