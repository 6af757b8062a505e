"""Where in the journal the last ten games are. Recall reads the records themselves."""

from firmware import const
from firmware.games.blocks import cells

GAMES = 10

# A game is its first record's number and position, then its last record's.
_GAME_CELLS = const(4)
_KEPT = GAMES * _GAME_CELLS


class Recall:
    def __init__(self) -> None:
        # The game under way comes first, then the finished ones from the latest back.
        self.memory = cells(_GAME_CELLS + _KEPT)

    def begin(self, number: int, position: int) -> None:
        """Note a record of play, in case it is the first of a game."""
        if not self.memory[0]:
            self.memory[0] = number
            self.memory[1] = position

    def end(self, number: int, position: int) -> None:
        memory = self.memory
        memory[2] = number
        memory[3] = position
        for index in range(_KEPT - 1, -1, -1):
            memory[index + _GAME_CELLS] = memory[index]
        memory[0] = 0

    def games(self) -> list[tuple[int, int, int, int]]:
        """(first number, first position, last number, last position), latest first."""
        m = self.memory
        starts = range(_GAME_CELLS, len(m), _GAME_CELLS)
        return [(m[at], m[at + 1], m[at + 2], m[at + 3]) for at in starts if m[at]]
