"""One wager's lamps at every spot: two for its state, and a bar for its progress."""

from firmware import const
from firmware.devices.lamps import looks
from firmware.devices.lamps.strips import Strips
from firmware.games.wager import LIVE, LOCKED, Wager
from firmware.ledger.payouts import Payouts

_BOTH_LAMPS = const(0b11)


class SpotLamps:
    def __init__(
        self, wager: Wager, payouts: Payouts, strips: Strips, colours: list[bytes]
    ) -> None:
        """`colours` has one for each look, and then the bar's."""
        self.state_groups = [0] * wager.spots
        self.bar_groups = [0] * wager.spots
        self.blinking = 0  # a set of spots
        self._wager = wager
        self._payouts = payouts
        self._strips = strips
        self._colours = colours
        self._levels = bytearray(wager.spots)
        self._wanted_levels = bytearray(wager.spots)
        self._spots_of_look = [0] * len(looks.LOOKS)
        self._wanted_looks = [0] * len(looks.LOOKS)
        self._blink = 0

    def forget(self) -> None:
        """Note that the strips have been cleared."""
        for spot in range(len(self._levels)):
            self._levels[spot] = 0
        for look in range(len(self._spots_of_look)):
            self._spots_of_look[look] = 0

    def paint(self, index: int, is_open: bool, present: int, blink: int) -> None:
        """Works in sets of spots, so that those which have not changed cost almost nothing."""
        wager = self._wager
        live = wager.sets[LIVE]
        won = self._payouts.won[index] & ~live
        lost = self._payouts.lost[index] & ~(live | won)
        late = present & ~(live | won | lost)
        empty = (1 << wager.spots) - 1 & ~(live | won | lost | late)
        if blink != self._blink:
            self._blink = blink
            for look in range(looks.FIRST_BLINKING, len(looks.LOOKS)):
                self._spots_of_look[look] = 0
        wanted = self._wanted_looks
        wanted[looks.LOCKED] = wager.sets[LOCKED]
        wanted[looks.PLACED] = live & ~wager.sets[LOCKED]
        wanted[looks.WON] = won
        wanted[looks.LOST] = lost
        wanted[looks.LATE] = late
        wanted[looks.OPEN] = empty if is_open else 0
        wanted[looks.SHUT] = 0 if is_open else empty
        if wanted != self._spots_of_look:
            for look in range(len(wanted)):
                self._show(look, wanted[look])
        self.blinking = won | lost | late
        levels = self._levels_with_wins(won) if won else wager.levels()
        if levels != self._levels:
            self._strips.paint_bars(self.bar_groups, self._levels, levels, self._colours[-1])

    def _show(self, look: int, spots: int) -> None:
        new = spots & ~self._spots_of_look[look]
        self._spots_of_look[look] = spots
        if not new:
            return
        lit = looks.LOOKS[look][self._blink]
        colour = self._colours[look]
        strips = self._strips
        for group in self.state_groups:
            if new & 1 and group:
                strips.paint(group, _BOTH_LAMPS, lit, colour)
            new >>= 1

    def _levels_with_wins(self, won: int) -> bytearray:
        """A win keeps its bar until it is paid."""
        levels = self._wanted_levels
        levels[:] = self._wager.levels()
        for spot in range(len(levels)):
            if won >> spot & 1:
                levels[spot] = self._payouts.level(self._wager.first_slot + spot)
        return levels
