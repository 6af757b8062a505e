"""Solves an absorbing Markov chain exactly, or refuses. It knows nothing of any game."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, Generic, TypeVar

State = TypeVar("State", bound=Hashable)

# The bound is in work and not in seconds, so that every machine gives the same answer.
MOST_MOVES = 250_000
MOST_DIGITS = 2000  # of one denominator
MOST_DIGITS_IN_ALL = 50_000_000

# From a state, the weight of each state that can come next. Empty for a final state.
_Row = dict[int, Any]
_LENGTH = -1  # a row's further column: the moves spent in leaving the state


class PastTheBound(Exception):
    """Says which bound."""


class Chain(Generic[State]):
    def __init__(
        self,
        starts: Iterable[State],
        moves: Callable[[State], Iterable[tuple[State, int]]],
        order: Callable[[State], Any],
    ) -> None:
        """`moves` yields each next state with its equally likely ways, and none for a final state.

        The chain may loop, as long as it always ends. Any `order` gives the same answers, but
        the fewer moves lead back against it, the less work they take.
        """
        ways_out = _explore(starts, moves)
        self._states = sorted(ways_out, key=lambda state: (not ways_out[state], order(state)))
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self._rows: list[_Row] = [
            {self._numbers[following]: ways for following, ways in ways_out.pop(state).items()}
            for state in self._states
            if ways_out[state]
        ]
        self._digits = 0.0
        self.size = len(self._rows)
        self.finals = self._states[self.size :]
        _cut_loops(self._rows)

    def outcome(self, start: State) -> tuple[dict[State, Fraction], Fraction]:
        """The chance of ending in each final state, and the mean number of moves."""
        held = {self._numbers[start]: Fraction(1)}
        for number, row in enumerate(self._rows):
            if chance := held.pop(number, 0):
                for following, share in row.items():
                    held[following] = self._counted(chance * share + held.get(following, 0))
        length = held.pop(_LENGTH, Fraction(0))
        return {self._states[number]: chance for number, chance in held.items()}, length

    def mean_worths(self, worth: Callable[[State], int]) -> dict[State, Fraction]:
        """From each state, the mean worth of the final state."""
        means = {self._numbers[final]: Fraction(worth(final)) for final in self.finals}
        for number in reversed(range(self.size)):
            mean = Fraction(0)
            for following, share in self._rows[number].items():
                if following != _LENGTH:
                    mean = self._counted(mean + share * means[following])
            means[number] = mean
        return {self._states[number]: mean for number, mean in means.items()}

    def _counted(self, result: Fraction) -> Fraction:
        digits = result.denominator.bit_length() * 0.30103
        self._digits += digits
        if digits > MOST_DIGITS or self._digits > MOST_DIGITS_IN_ALL:
            raise PastTheBound(
                f"its fractions pass {MOST_DIGITS:,} digits each or {MOST_DIGITS_IN_ALL:,} in all"
            )
        return result


def _explore(
    starts: Iterable[State], moves: Callable[[State], Iterable[tuple[State, int]]]
) -> dict[State, dict[State, int]]:
    """The ways out of each state that can be reached."""
    ways_out: dict[State, dict[State, int]] = {}
    waiting, count = list(starts), 0
    while waiting:
        state = waiting.pop()
        if state in ways_out:
            continue
        row = ways_out[state] = {}
        for following, ways in moves(state):
            row[following] = row.get(following, 0) + ways
        waiting += row
        count += len(row)
        if count > MOST_MOVES:
            raise PastTheBound(f"its states have over {MOST_MOVES:,} moves between them")
    return ways_out


def _cut_loops(rows: list[_Row]) -> None:
    """Turn the weights into chances that lead only to later states.

    A move back to an earlier state is replaced by that state's own ways out.
    """
    for number, row in enumerate(rows):
        row[_LENGTH] = sum(row.values())
        while earlier := sorted(each for each in row if _LENGTH < each < number):
            for state in earlier:
                weight = row.pop(state)
                for following, share in rows[state].items():
                    row[following] = weight * share + row.get(following, 0)
        row.pop(number, None)  # staying put only delays the next move
        leaving = sum(row.values()) - row[_LENGTH]
        rows[number] = {following: Fraction(weight, leaving) for following, weight in row.items()}
