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


def cells_needed(spots: int, places: int) -> int:
    return _SETS + spots + places


class Wager:
    def __init__(
        self, terms: Terms, label: str, index: int, memory: memoryview, spots: int
    ) -> None:
        self.terms = terms
        self.name = terms.name
        self.label = label  # short enough for the dealer's display
        self.first_slot = index << SPOT_BITS
        self.spots = spots
        self.size = len(memory)
        self.sets = memory[:_SETS]
        self.stakes = memory[_SETS : _SETS + spots]
        # For each place that a marker can fill, the set of spots that have come that far.
        self.places = memory[_SETS + spots :]
        self.is_stale = True  # whether the places may have changed since the levels were found
        self._levels = bytearray(spots)

    def levels(self) -> bytearray:
        """How far each spot has come."""
        return self._levels

    def level(self, spot: int) -> int:
        return self.levels()[spot]

    def place(self, spot: int, cents: int, source: int) -> None:
        """Set a stake; 0 takes the wager down."""
        bit = 1 << spot
        if not cents:
            self.stakes[spot] = 0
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
        """Take a set of spots out of play. The caller zeroes their stakes."""
        self.is_stale = True
        kept = ~spots
        sets = self.sets
        for index in range(_SETS):
            sets[index] &= kept
        places = self.places
        for index in range(len(places)):
            places[index] &= kept
