"""How far each spot has come on one described wager. It works in sets of spots, so a roll costs
the same at a full table as at an empty one.
"""

from firmware import const
from firmware.descriptions import LAMPS_A_SIGNAL
from firmware.games.craps.puck import Throw
from firmware.games.wager import FRESH, LIVE, Wager

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.games.craps.description import Description


class Progress:
    """The wager's places are the state. All else follows from them, at each `review`."""

    def __init__(self, wager: Wager, description: "Description") -> None:
        self.wager = wager
        self.opens = description.opens
        self.winning = 0  # the set of spots whose level pays
        self._topped = 0  # and of those that can do no better
        self._any_seven_ends = description.ends == "seven"
        self._names = description.text if description.by_name else ""
        self._starts = description.starts
        self._ends = description.ends_at
        self._needs = description.needs
        self._lamp_bits = description.lamp_bits
        self._complete = [0] * len(self._needs)  # for each marker, a set of spots
        self._lit_markers = [0] * (len(self._needs) // LAMPS_A_SIGNAL + 1)
        if self._names and wager.terms.returns != sorted(wager.terms.returns):
            raise ValueError(f"{wager.name} has its awards out of order")

    def count(self, throw: Throw) -> int:
        """Count a throw for every live spot, and return the set of spots that it decides."""
        sets = self.wager.sets
        sets[FRESH] = 0
        live = sets[LIVE]
        if not live or throw.seven:
            return live if self._any_seven_ends or throw.seven_out else 0
        places = self.wager.places
        gained = 0
        for event in throw.events:
            place = self._starts[event]
            end = self._ends[event]
            # Each spot fills the first place of the row that it lacks.
            going_on = live
            while going_on and place < end:
                had = places[place]
                places[place] = had | going_on
                gained |= going_on & ~had
                going_on &= had
                place += 1
        if gained:
            self.review()
        return self._topped

    def review(self) -> None:
        places = self.wager.places
        complete = self._complete
        needs = self._needs
        changed = 0
        for marker in range(len(needs)):
            spots = -1
            for place in needs[marker]:
                spots &= places[place]
            had = complete[marker]
            if spots != had:
                complete[marker] = spots
                changed |= spots ^ had
                if not (spots and had):
                    self._lit_markers[marker // LAMPS_A_SIGNAL] ^= 1 << self._lamp_bits[marker]
        while changed:
            changed &= ~self._set_level(changed)

    def lamps(self, signal: str) -> int:
        """Those that any spot has lit, which are the oldest wager's."""
        group = int(signal[-1]) - 1 if signal[-2] == "-" else 0
        if signal != "pairs" and not signal.startswith("places"):
            return self._lit_markers[group]
        places = self.wager.places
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

    def _set_level(self, spots: int) -> int:
        """Do so for the first of these spots and all that stand alike, and return their set."""
        returns = self.wager.terms.returns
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
        is_top = returns[level] == returns[-1] if self._names else level == marker
        self._topped = self._topped | spots if is_top else self._topped & ~spots
        self.winning = self.winning | spots if returns[level] else self.winning & ~spots
        levels = self.wager.levels
        for spot in range(len(levels)):
            if spots >> spot & 1:
                levels[spot] = level
        return spots
