"""The LED markers, as a function of the ledger, the chips on the sensors, and time."""

from firmware import const
from firmware.board.clock import Timer
from firmware.commands import SPOT_MASK
from firmware.devices.lamps import looks
from firmware.devices.lamps.spot_lamps import SpotLamps
from firmware.devices.lamps.strips import AMBER, BLUE, CYAN, DARK, GREEN, RED, WHITE, Strips
from firmware.devices.sensors.scan import SensorScan
from firmware.table.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_SHARED_COLOURS = {
    "puck": WHITE,
    "start": WHITE,
    "pairs": AMBER,
    "numbers": GREEN,
}
_TEST_COLOURS = (RED, GREEN, BLUE, WHITE)
_TEST_STEP_MS = const(750)


class Markers:
    """A frame does not allocate, and repaints only what has changed."""

    def __init__(
        self, table: Table, scan: SensorScan, strips: Strips, layout: "Iterable[Any]"
    ) -> None:
        self._table = table
        self._scan = scan
        self._strips = strips
        game = table.ledger.game
        indexes = {wager.name: index for index, wager in enumerate(game.wagers)}
        colours = [strips.colour(look[2]) for look in looks.LOOKS] + [strips.colour(CYAN)]
        self._spots = [
            SpotLamps(wager, table.ledger.payouts, strips, colours) for wager in game.wagers
        ]
        # (signal, its wager's index or -1, group, colour)
        self._shared: list[tuple[str, int, int, bytes]] = []
        for signal, wager, spot, strip, pixels in layout:
            # While a new configuration waits, the layout may have lamps that the old one lacks.
            if (wager and wager not in indexes) or spot > game.spots:
                continue
            group = strips.add_group(strip, pixels)
            if spot:
                row = self._spots[indexes[wager]]
                if signal == "state":
                    row.state_groups[spot - 1] = group
                elif len(pixels) >= len(game.wagers[indexes[wager]].terms.returns) - 1:
                    row.bar_groups[spot - 1] = group
            else:
                colour = strips.colour(_SHARED_COLOURS.get(signal, CYAN))
                self._shared.append((signal, indexes.get(wager, -1), group, colour))
        self._shared_lit = [0] * len(self._shared)
        self._shown_number = self._shown_changes = self._shown_blink = -1
        self._blinking = False
        self._test_step = 0
        self._test_timer = Timer(table.clock)

    def update(self) -> None:
        if self._test_timer.running:
            self._run_test()
            return
        table = self._table
        blink = table.clock.quarter & 1
        if (
            table.journal.number != self._shown_number
            or self._scan.changes != self._shown_changes
            or (self._blinking and blink != self._shown_blink)
        ):
            self._shown_number = table.journal.number
            self._shown_changes = self._scan.changes
            self._shown_blink = blink
            self._paint(blink)
            self._strips.send()

    def shared(self) -> list[tuple[str, int, int]]:
        """(signal, its wager's index or -1, lit lamps) of each shared marker."""
        game = self._table.ledger.game
        return [(signal, index, game.marker(signal, index)) for signal, index, _, _ in self._shared]

    def start_test(self) -> None:
        """Light every pixel red, green, blue and white, for three seconds in all."""
        self._test_step = 0
        self._test_timer.start(0)

    def _paint(self, blink: int) -> None:
        table = self._table
        game = table.ledger.game
        shown = self._shared_lit
        for marker in range(len(shown)):
            signal, index, group, colour = self._shared[marker]
            lit = game.marker(signal, index)
            if signal == "turn" and not game.betting_closed():
                slot = table.ledger.payouts.next_slot(table.is_supervised())
                lit = 0 if slot < 0 else 2 << (slot & SPOT_MASK)
            # A practice table is known from afar by its flashing puck.
            if blink and index < 0 and table.practice:
                lit = 0
            if lit != shown[marker]:
                self._strips.paint(group, lit ^ shown[marker], lit, colour)
                shown[marker] = lit
        self._blinking = table.practice
        takes_wagers = table.takes_wagers()
        for index in range(len(self._spots)):
            row = self._spots[index]
            is_open = takes_wagers and not game.shut_by(index)
            row.paint(index, is_open, self._scan.present[index], blink)
            if row.blinking:
                self._blinking = True

    def _run_test(self) -> None:
        if not self._test_timer.fired():
            return
        strips = self._strips
        if self._test_step < len(_TEST_COLOURS):
            strips.fill(strips.colour(_TEST_COLOURS[self._test_step]))
            strips.send()
            self._test_step += 1
            self._test_timer.start(_TEST_STEP_MS)
            return
        strips.fill(DARK)
        self._shared_lit = [0] * len(self._shared)
        for row in self._spots:
            row.forget()
        self._shown_number = -1
