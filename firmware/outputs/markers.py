"""The LED markers, as a function of the ledger, the chips on the sensors, and time."""

from firmware.clock import Timer
from firmware.games.wager import LEVEL_MASK, LIVE, LOCKED
from firmware.inputs.sensor_scan import SensorScan
from firmware.outputs import lamps, looks
from firmware.outputs.lamps import LampGroup, Strips
from firmware.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHARED_COLOURS = {"puck": lamps.WHITE, "pairs": lamps.AMBER, "numbers": lamps.GREEN}
_TEST_COLOURS = (lamps.RED, lamps.GREEN, lamps.BLUE, lamps.WHITE)
_TEST_STEP_MS = 750


class Markers:
    """A frame does not allocate, and repaints only what has changed."""

    def __init__(self, table: Table, scan: SensorScan, strips: Strips, layout: "list[Any]") -> None:
        self._table = table
        self._scan = scan
        self._strips = strips
        game = table.ledger.game
        indexes = {wager.name: index for index, wager in enumerate(game.wagers)}
        self._shared: list[tuple[str, int, LampGroup, bytes]] = []
        self._states: list[list[LampGroup | None]] = [[None] * game.spots for _ in game.wagers]
        self._bars: list[list[LampGroup | None]] = [[None] * game.spots for _ in game.wagers]
        self._groups: list[LampGroup] = []
        for signal, wager, spot, strip, pixels in layout:
            # While a new configuration waits, the layout may have lamps that the old one lacks.
            if (wager and wager not in indexes) or spot > game.spots:
                continue
            group = LampGroup(strips, strip, pixels)
            self._groups.append(group)
            if spot:
                per_spot = self._states if signal == "state" else self._bars
                per_spot[indexes[wager]][spot - 1] = group
            else:
                colour = strips.colour(_SHARED_COLOURS.get(signal, lamps.CYAN))
                self._shared.append((signal, indexes.get(wager, -1), group, colour))
        self._look_lamps = [look[1] for look in looks.LOOKS]
        self._look_colours = [strips.colour(look[2]) for look in looks.LOOKS]
        self._bar_colour = strips.colour(lamps.CYAN)
        self._shown_number = self._shown_changes = self._shown_blink = -1
        self._blinking = False
        self._test_steps: list[tuple[int, int, int]] = []
        self._test_timer = Timer(table.clock)

    def update(self) -> None:
        if self._test_timer.running:
            self._run_test()
            return
        table = self._table
        blink = table.clock.quarter & 1
        changed = (
            table.journal.number != self._shown_number or self._scan.changes != self._shown_changes
        )
        if changed or (self._blinking and blink != self._shown_blink):
            self._shown_number = table.journal.number
            self._shown_changes = self._scan.changes
            self._shown_blink = blink
            self._paint(blink)
            self._strips.send()

    def start_test(self) -> None:
        """Light every pixel red, green, blue and white, for three seconds in all."""
        self._test_steps = list(_TEST_COLOURS)
        self._test_timer.start(0)

    def _paint(self, blink: int) -> None:
        game = self._table.ledger.game
        for signal, index, group, colour in self._shared:
            group.show(game.marker(signal, index), colour)
        self._blinking = False
        for index in range(len(game.wagers)):
            self._paint_wager(index, blink)

    def _paint_wager(self, index: int, blink: int) -> None:
        table = self._table
        game = table.ledger.game
        payouts = table.ledger.payouts
        wager = game.wagers[index]
        live = wager.sets[LIVE]
        locked = wager.sets[LOCKED]
        due = payouts.due[index]
        lost = payouts.lost[index]
        present = self._scan.present[index]
        empty = looks.OPEN if table.takes_wagers() and not game.shut_reason(index) else looks.SHUT
        states = self._states[index]
        bars = self._bars[index]
        for spot in range(wager.spots):
            bit = 1 << spot
            level = 0
            if live & bit:
                look = looks.LOCKED if locked & bit else looks.PLACED
                level = wager.progress[spot] & LEVEL_MASK
            elif due & bit and payouts.wins(wager.first_slot + spot):
                look = looks.WON
                level = payouts.level(wager.first_slot + spot)
            elif lost & bit:
                look = looks.LOST
            else:
                look = looks.LATE if present & bit else empty
            if look >= looks.FIRST_BLINKING:
                self._blinking = True
            state = states[spot]
            if state:
                state.show(self._look_lamps[look][blink], self._look_colours[look])
            bar = bars[spot]
            if bar:
                bar.show((1 << level) - 1, self._bar_colour)

    def _run_test(self) -> None:
        if not self._test_timer.fired():
            return
        strips = self._strips
        if self._test_steps:
            strips.fill(strips.colour(self._test_steps.pop(0)))
            strips.send()
            self._test_timer.start(_TEST_STEP_MS)
            return
        strips.fill(lamps.DARK)
        for group in self._groups:
            group.forget()
        self._shown_number = -1
