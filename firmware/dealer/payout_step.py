"""Leads the dealer through the payouts: the losers first, or else spot by spot."""

from firmware import commands, const
from firmware.clock import Timer
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.dealer.panel import Panel
from firmware.drivers.us2066 import COLUMNS
from firmware.money import dollars
from firmware.outcomes import HELD, TAX

# A payout must have been on show for this long, or a double press would mark it paid unseen.
_READING_MS = const(400)
_NOTHING = const(-1)
_LOSERS = const(-2)


class PayoutStep:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._table = panel.table
        self._shown = _NOTHING
        self._unread = Timer(panel.table.clock)

    def poll(self) -> None:
        self._unread.fired()

    def lines(self) -> list[str]:
        """Two lines, or none if nothing waits."""
        step = self._next_step()
        if step != self._shown:
            self._shown = step
            self._unread.start(_READING_MS)
        if step == _NOTHING:
            return []
        return self._losers() if step == _LOSERS else self._payment(step)

    def done(self) -> None:
        if self._shown == _NOTHING:
            self._panel.tell("Nothing to take or pay")
        elif self._unread.running or self._shown != self._next_step():
            return
        elif self._shown == _LOSERS:
            self._panel.submit(commands.CLEAR)
        else:
            self._panel.submit(commands.PAID, self._shown)

    def _next_step(self) -> int:
        payouts = self._table.ledger.payouts
        return _LOSERS if payouts.losers_come_next() else payouts.next_slot(self._table.key_on)

    def _losers(self) -> list[str]:
        payouts = self._table.ledger.payouts
        spots = 0
        for lost in payouts.lost:
            spots |= lost
        listed = "at " + _spot_ranges(spots)
        return [
            f"TAKE {payouts.losers()} LOST  D=done",
            listed if len(listed) <= COLUMNS else "where lit",
        ]

    def _payment(self, slot: int) -> list[str]:
        ledger = self._table.ledger
        payouts = ledger.payouts
        where = f"{(slot & SPOT_MASK) + 1} {ledger.game.wagers[slot >> SPOT_BITS].label}"
        balance = payouts.balance(slot)
        flags = payouts.flags(slot)
        if flags & HELD and not self._table.key_on:
            prompt = "TAX KEY" if flags & TAX else "KEY"
        else:
            prompt = "TAX D" if flags & TAX else "D=done"
        if balance or payouts.wins(slot):
            amount = ("COLLECT " if balance < 0 else "PAY ") + dollars(abs(balance))
            if payouts.has_refund(slot):
                amount += "+REFUND" if len(amount) + 7 <= COLUMNS else "+R"
        else:
            amount = "REFUND THE STAKE" if payouts.has_refund(slot) else ""
        if payouts.losses(slot):
            # Only where an earlier round's chips were never dealt with is there an amount too.
            amount = "TAKE," + amount if amount else "TAKE THE STAKE"
        return [f"SPOT {where:<8}{prompt:>7}", amount]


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
