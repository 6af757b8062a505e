"""One wager across every spot of a table: who has how much on it, and how far each has come."""

from firmware import const
from firmware.commands import SENSOR, SPOT_BITS, TERMINAL
from firmware.games.terms import Terms
from firmware.outcomes import CREDIT, Outcomes

# The first cells of a wager's memory are sets of spots, one bit a spot.
LIVE = 0
LOCKED = 1
FRESH = 2  # placed since the last roll, so a void refunds it
SENSED = 3  # placed by a chip on its sensor
CREDITED = 4  # staked from the credit meter
_SETS = const(6)  # one spare, so that a new set does not move the stored stakes

# A spot's progress cell is the rule's own marks, then the level that they amount to.
LEVEL_BITS = 4
LEVEL_MASK = 15


def cells_needed(spots: int) -> int:
    return _SETS + 2 * spots


class Wager:
    def __init__(self, terms: Terms, label: str, index: int, memory: memoryview) -> None:
        self.terms = terms
        self.name = terms.name
        self.label = label  # short enough for the dealer's display
        self.first_slot = index << SPOT_BITS
        self.spots = (len(memory) - _SETS) // 2
        self.sets = memory[:_SETS]
        self.stakes = memory[_SETS : _SETS + self.spots]
        self.progress = memory[_SETS + self.spots :]

    def level(self, spot: int) -> int:
        return self.progress[spot] & LEVEL_MASK

    def place(self, spot: int, cents: int, source: int) -> None:
        """Set a stake; 0 takes the wager down."""
        bit = 1 << spot
        if not cents:
            self.stakes[spot] = self.progress[spot] = 0
            self.drop(bit)
            return
        self.stakes[spot] = cents
        sets = self.sets
        sets[LIVE] |= bit
        sets[FRESH] |= bit
        if source == SENSOR:
            sets[SENSED] |= bit
        elif source == TERMINAL:
            sets[CREDITED] |= bit

    def report(self, outcomes: Outcomes, type_: int, spot: int, level: int, returned: int) -> None:
        """Add an outcome of this spot's wager, while it still stands."""
        flags = CREDIT if self.sets[CREDITED] >> spot & 1 else 0
        outcomes.add(type_, self.first_slot + spot, level, self.stakes[spot], returned, flags)

    def lock(self) -> None:
        self.sets[LOCKED] = self.sets[LIVE]

    def drop(self, spots: int) -> None:
        """Take a set of spots out of play. The caller zeroes their stakes and progress."""
        sets = self.sets
        for index in range(_SETS):
            sets[index] &= ~spots
