"""Copies of a game's state from before its latest moves, so that `void` can go back."""

from firmware import const
from firmware.games.blocks import cells

_NEXT = const(0)
_COUNT = const(1)
_HEADER = const(2)


class History:
    """A stack of fixed depth: pushing onto a full one forgets the oldest copy."""

    def __init__(self, state: memoryview, depth: int) -> None:
        size = len(state)
        self.memory = cells(_HEADER + depth * size)
        self._state = state
        self._copies = [
            self.memory[_HEADER + index * size : _HEADER + (index + 1) * size]
            for index in range(depth)
        ]

    def is_empty(self) -> bool:
        return not self.memory[_COUNT]

    def push(self) -> None:
        memory = self.memory
        depth = len(self._copies)
        self._copies[memory[_NEXT]][:] = self._state
        memory[_NEXT] = (memory[_NEXT] + 1) % depth
        memory[_COUNT] = min(memory[_COUNT] + 1, depth)

    def pop(self) -> memoryview:
        """The latest copy, valid until the next push."""
        memory = self.memory
        memory[_NEXT] = (memory[_NEXT] - 1) % len(self._copies)
        memory[_COUNT] -= 1
        return self._copies[memory[_NEXT]]

    def latest_first(self) -> list[memoryview]:
        return [self._copies[self.memory[_NEXT] - 1 - back] for back in range(self.memory[_COUNT])]

    def forget(self) -> None:
        self.memory[_COUNT] = 0
