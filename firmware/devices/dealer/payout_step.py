"""Leads the dealer through the moves of chips, one spot and wager at a time."""

from firmware import commands, const
from firmware.board.us2066 import COLUMNS
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.devices.dealer.display import wrap
from firmware.devices.dealer.forms import Confirm
from firmware.devices.dealer.panel import Panel
from firmware.language.wording import moves_due
from firmware.money import dollars
from firmware.outcomes import HAND_BACK, HELD, PAY, TAKE, TAX

_ROWS = const(2)  # below the one that names the spot


class PayoutStep:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._table = panel.table
        # What `lines` last told of
        self._slot = -1
        self._ways = 0

    def lines(self) -> list[str]:
        """Three lines, or none if there is nothing that the dealer could confirm."""
        table = self._table
        ledger = table.ledger
        slot = self._slot = ledger.payouts.next_slot(table.is_supervised(), self._panel.spots)
        if slot < 0 or table.door_open:
            return []
        rows = self._moves(slot)
        if self._can_sweep():
            rows.append(f"#=all {ledger.payouts.losers(self._panel.spots)} taken")
        where = f"{(slot & SPOT_MASK) + 1} {ledger.game.wagers[slot >> SPOT_BITS].label}"
        return [f"SPOT {where:<8}{self._prompt(slot):>7}"] + (rows + [""])[:_ROWS]

    def done(self) -> None:
        """Confirm the moves on the display, and no others."""
        panel = self._panel
        lines = self.lines()
        if not lines:
            panel.tell(
                "NO: the door is open" if self._table.door_open else "Nothing to take or pay"
            )
        elif panel.has_been_read(lines):
            payouts = self._table.ledger.payouts
            if self._ways == payouts.ways_due(self._slot) and not payouts.losers_come_next():
                panel.submit(commands.PAID, self._slot)
            else:
                panel.submit(commands.MOVED, self._slot, self._ways)

    def sweep(self) -> None:
        """For a dealer who has taken every loser in one pass."""
        panel = self._panel
        if not self._can_sweep():
            return
        payouts = self._table.ledger.payouts
        spots = 0
        for lost in payouts.lost:
            spots |= lost
        losers = payouts.losers(panel.spots)
        question = [f"All {losers} lost taken?"] + wrap("at " + _spot_ranges(spots & panel.spots))
        panel.open(Confirm(panel, question, self._take_all))

    def _take_all(self) -> None:
        panel = self._panel
        payouts = self._table.ledger.payouts
        if not payouts.losers(~panel.spots):
            panel.submit(commands.CLEAR)
            return
        # One by one, since the other end's are not this dealer's to confirm.
        for _ in range(payouts.losers(panel.spots)):
            panel.submit(commands.MOVED, payouts.next_slot(False, panel.spots), 1 << TAKE)

    def _can_sweep(self) -> bool:
        """Only where each is simply lost: a mixed pile needs its amounts told."""
        payouts = self._table.ledger.payouts
        mixed = any(lost & due for lost, due in zip(payouts.lost, payouts.due))
        return payouts.losers_come_next() and payouts.losers(self._panel.spots) > 1 and not mixed

    def _moves(self, slot: int) -> list[str]:
        """As many of the slot's moves as fit, each with what must stay on the felt after it."""
        ledger = self._table.ledger
        moves = moves_due(ledger.payouts, slot)
        cents = ledger.payouts.cents
        rows: list[str] = []
        self._ways = 0
        for way, words in moves:
            more = wrap(words.upper())
            staying = ledger.chips_staked(slot) + (cents[HAND_BACK] if way == TAKE else 0)
            if staying and way in (TAKE, HAND_BACK):
                leave = "LEAVE UP " + dollars(staying)
                more.append(leave if len(leave) <= COLUMNS else "LEAVE UP THE REST")
            if rows and len(rows + more) > _ROWS:
                break
            rows += more
            self._ways |= 1 << way
            if way == TAKE:
                break
        return rows

    def _prompt(self, slot: int) -> str:
        flags = self._table.ledger.payouts.flags(slot) if self._ways >> PAY & 1 else 0
        if flags & HELD and not self._table.is_supervised():
            if self._table.key_on:
                return "APPROVE"
            return "TAX KEY" if flags & TAX else "KEY"
        return "TAX D" if flags & TAX else "D=done"


def _spot_ranges(spots: int) -> str:
    """Such as "1-4 7 9"."""
    ranges = []
    first = 0
    for spot in range(1, 18):
        if spots >> (spot - 1) & 1:
            first = first or spot
        elif first:
            ranges.append(str(first) if first == spot - 1 else f"{first}-{spot - 1}")
            first = 0
    return " ".join(ranges)
