"""What has been entered for one round: its start, and each seat's cards or declared result."""

from firmware import const
from firmware.cards import DEALER

POSITIONS = 7  # the dealer and six seats
CARDS = 7

# Cells. Each set has one bit a position.
_CLOSED = const(0)
_START = const(1)  # the position plus one, or 0 before the shake
HAS_HAND = 2
HAS_DECLARED = 3
DECLARED_WIN = 4
_CLASSES = const(5)  # declared, one a position
_SURRENDERED = _CLASSES + POSITIONS  # stakes, one a position
_SURRENDERED_FLAGS = _SURRENDERED + POSITIONS
_CARDS = _SURRENDERED_FLAGS + POSITIONS
CELLS = _CARDS + POSITIONS * CARDS


class Round:
    def __init__(self, memory: memoryview) -> None:
        self._memory = memory
        self.cards = memory[_CARDS:]  # seven for each position, as they were set
        self.declared_class = memory[_CLASSES:_SURRENDERED]
        self.surrendered = memory[_SURRENDERED:_SURRENDERED_FLAGS]
        self.surrendered_flags = memory[_SURRENDERED_FLAGS:_CARDS]

    def closed(self) -> bool:
        return bool(self._memory[_CLOSED])

    def close(self) -> None:
        self._memory[_CLOSED] = 1

    def start(self) -> int:
        """The position that gets the first cards, or -1 before it is known."""
        return self._memory[_START] - 1

    def count_to(self, number: int) -> None:
        """Count round the table from the dealer as 1, empty seats included."""
        self._memory[_START] = (number - 1) % POSITIONS + 1

    def has(self, which: int, position: int) -> bool:
        return bool(self._memory[which] >> position & 1)

    def is_proved(self, seat: int) -> bool:
        """Whether the cards can decide this seat's main wager."""
        return self.has(HAS_HAND, seat) and self.has(HAS_HAND, DEALER)

    def holds_elsewhere(self, card: int, position: int) -> bool:
        for other in range(POSITIONS):
            if other != position and self.has(HAS_HAND, other):
                for index in range(other * CARDS, (other + 1) * CARDS):
                    if self.cards[index] == card:
                        return True
        return False

    def enter_hand(self, position: int, fields: list[int]) -> None:
        """The cards are in `fields` from index 1."""
        for index in range(CARDS):
            self.cards[position * CARDS + index] = fields[1 + index]
        self._memory[HAS_HAND] |= 1 << position
        self._memory[HAS_DECLARED] &= ~(1 << position)

    def declare(self, seat: int, won: int, bonus_class: int) -> None:
        memory = self._memory
        memory[HAS_DECLARED] |= 1 << seat
        memory[DECLARED_WIN] = memory[DECLARED_WIN] & ~(1 << seat) | won << seat
        self.declared_class[seat] = bonus_class

    def clear(self) -> None:
        for index in range(len(self._memory)):
            self._memory[index] = 0
