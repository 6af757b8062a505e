"""A wager that is described by its markers. It works in sets of spots, so counting a roll costs
the same at a full table as for one player.
"""

from firmware import const
from firmware.descriptions import LAMPS_A_SIGNAL
from firmware.games.craps.puck import Throw
from firmware.games.terms import Terms
from firmware.games.wager import CREDITED, FRESH, LIVE, Wager
from firmware.outcomes import CREDIT, Outcomes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.games.craps.description import Description


class MarkedWager(Wager):
    """Its places are its state. Levels and lamps are worked out from them when asked for."""

    def __init__(
        self, terms: Terms, description: "Description", index: int, memory: memoryview, spots: int
    ) -> None:
        super().__init__(terms, description.label, index, memory, spots)
        self.opens = description.opens
        self._any_seven_ends = description.ends == "seven"
        self._names = description.text if description.by_name else ""
        self._starts = description.starts
        self._ends = description.ends_at
        self._needs = description.needs
        self._lamp_bits = description.lamp_bits
        returns = terms.returns
        if self._names and returns != sorted(returns):
            raise ValueError(f"{self.name} has its awards out of order")
        # Each list of places that, once full, leaves nothing better to wait for.
        self._finishes = self._needs[returns.index(returns[-1]) - 1 :]
        if not self._names:
            self._finishes = [bytes(range(len(self.places)))]
        self._complete = [0] * len(self._needs)  # for each marker, a set of spots
        self._lit_markers = [0] * (len(self._needs) // LAMPS_A_SIGNAL + 1)
        self._winning = 0  # the set of spots whose level pays

    def count(self, throw: Throw) -> int:
        """Count a throw for every live spot, and return the set of spots that it decides."""
        sets = self.sets
        sets[FRESH] = 0
        live = sets[LIVE]
        if not live or throw.seven:
            return live if self._any_seven_ends or throw.seven_out else 0
        places = self.places
        gained = 0
        for event in throw.events:
            place = self._starts[event]
            # Each spot fills the first place of the event's row that it lacks.
            going_on = live
            while place < self._ends[event] and going_on:
                had = places[place]
                places[place] = had | going_on
                gained |= going_on & ~had
                going_on &= had
                place += 1
        finished = 0
        if gained:
            self.is_stale = True
            for needs in self._finishes:
                spots = live
                for place in needs:
                    spots &= places[place]
                    if not spots:
                        break
                finished |= spots
        return finished

    def settle(self, spots: int, winners: bool, outcomes: Outcomes, type_: int) -> None:
        """Report the winners, or the losers, among a set of spots. The caller then drops them."""
        levels = self.levels()
        spots &= self._winning if winners else ~self._winning
        stakes = self.stakes
        credited = self.sets[CREDITED]
        for spot in range(self.spots if spots else 0):
            if spots >> spot & 1:
                stake, level = stakes[spot], levels[spot]
                returned = self.terms.returned(stake, level) if winners else 0
                flags = CREDIT if credited >> spot & 1 else 0
                outcomes.add(type_, self.first_slot + spot, level, stake, returned, flags)
                stakes[spot] = 0

    def levels(self) -> bytearray:
        if self.is_stale:
            self.is_stale = False
            changed = self._find_complete()
            while changed:
                changed &= ~self._set_level(changed)
        return self._levels

    def lamps(self, signal: str) -> int:
        """Those that any spot has lit, which are the oldest wager's."""
        group = int(signal[-1]) - 1 if "-" in signal else 0
        if signal != "pairs" and not signal.startswith("places"):
            self.levels()
            return self._lit_markers[group] if group < len(self._lit_markers) else 0
        places = self.places
        first = group * LAMPS_A_SIGNAL
        lit = 0
        for bit in range(min(len(places) - first, LAMPS_A_SIGNAL)):
            if places[first + bit]:
                lit |= 1 << bit
        return lit

    def level_name(self, level: int) -> str:
        if not self._names:
            return str(level)
        return self._names.split(";")[level - 1].split("=")[0] if level else "none"

    def _find_complete(self) -> int:
        """Returns the set of spots whose complete markers have changed."""
        places, needs, complete = self.places, self._needs, self._complete
        changed = 0
        for marker in range(len(complete)):
            spots = -1
            for place in needs[marker]:
                spots &= places[place]
            had = complete[marker]
            if spots != had:
                complete[marker] = spots
                changed |= spots ^ had
                if not (spots and had):
                    self._lit_markers[marker // LAMPS_A_SIGNAL] ^= 1 << self._lamp_bits[marker]
        return changed

    def _set_level(self, spots: int) -> int:
        """Do so for the first of these spots and all that stand alike, and return their set."""
        returns = self.terms.returns
        first = spots & -spots
        level = marker = 0
        for complete in self._complete:
            marker += 1
            if not complete & first:
                spots &= ~complete
                continue
            spots &= complete
            if not self._names:
                level += 1
            elif returns[marker]:
                level = marker
        self._winning = self._winning | spots if returns[level] else self._winning & ~spots
        levels = self._levels
        for spot in range(self.spots):
            if spots >> spot & 1:
                levels[spot] = level
        return spots
