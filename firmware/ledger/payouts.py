"""What the dealer still has to take, pay or put right.

Play never waits for this, so it cannot be a queue. Each slot has one running balance instead:
what the house owes beyond the chips that lie there. A reversal nets against an unpaid win, and
turns the balance negative if the win was already handed over.
"""

from firmware import const
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.outcomes import HELD, REFUND, SETTLEMENT, TAX, Outcomes
from firmware.words import add_wide, count_bits, read_wide, words

# Each slot's words
_BALANCE = const(0)  # wide
_LOSSES = const(2)  # losing stakes that are still on the felt
_WINS = const(3)
_REFUNDS = const(4)
_FLAGS = const(5)
_LEVEL = const(6)  # of the latest win, or 0 once that is reversed
_IN_TRAY = const(7)  # a stake that the dealer took for a loss since reversed, and has not put back
_SLOT_WORDS = const(8)


class Payouts:
    def __init__(self, wagers: int, spots: int, limits: dict[str, int], losers_first: bool) -> None:
        self._losers_first = losers_first
        self._spots = spots
        self._win_over = limits["win_over"]
        self._tax_win = limits["tax_win"]
        self._tax_odds = limits["tax_odds"]
        self.memory = words(3 * wagers + wagers * spots * _SLOT_WORDS)
        # For each wager, the set of spots with a loser to take, with chips to hand over, and
        # among those, with a win.
        self.lost = self.memory[:wagers]
        self.due = self.memory[wagers : 2 * wagers]
        self.won = self.memory[2 * wagers : 3 * wagers]
        self._slots = self.memory[3 * wagers :]

    def post(self, outcomes: Outcomes, row: int) -> None:
        """Enter one outcome of a wager in chips."""
        slots = self._slots
        slot = outcomes.slot[row]
        type_ = outcomes.type[row]
        at = self._offset(slot)
        stake = outcomes.stake[row]
        win = outcomes.returned[row] - stake
        in_tray = stake == slots[at + _IN_TRAY] and not slots[at + _LOSSES]
        if type_ == SETTLEMENT and win < 0 and not in_tray:
            slots[at + _LOSSES] += 1
            self.lost[slot >> SPOT_BITS] |= 1 << (slot & SPOT_MASK)
            return
        if in_tray and (type_ == REFUND or (type_ == SETTLEMENT and win < 0)):
            # There are no chips to take or hand back: the balance alone settles it.
            slots[at + _IN_TRAY] = 0
            add_wide(slots, at + _BALANCE, win)
        elif type_ == REFUND:
            slots[at + _REFUNDS] += 1
        elif type_ == SETTLEMENT:
            slots[at + _FLAGS] |= outcomes.flags[row]
            slots[at + _WINS] += 1
            slots[at + _LEVEL] = outcomes.level[row]
            add_wide(slots, at + _BALANCE, win)
        elif win < 0 and slots[at + _LOSSES]:
            slots[at + _LOSSES] -= 1
        else:
            add_wide(slots, at + _BALANCE, -win)
            if win < 0:
                slots[at + _IN_TRAY] = stake
            if win >= 0 and slots[at + _WINS]:
                slots[at + _WINS] -= 1
                slots[at + _LEVEL] = 0
                if not slots[at + _WINS]:
                    slots[at + _FLAGS] = 0
        self._update_sets(slot)

    def losers(self) -> int:
        return sum(count_bits(spots) for spots in self.lost)

    def losers_come_next(self) -> bool:
        return self._losers_first and any(self.lost)

    def waits(self, slot: int) -> bool:
        """Whether `hand_over` has something to do here. Spot by spot, it takes losers too."""
        index = slot >> SPOT_BITS
        spots = self.due[index] if self._losers_first else self.due[index] | self.lost[index]
        return bool(spots >> (slot & SPOT_MASK) & 1)

    def next_slot(self, key_on: bool) -> int:
        """The first that waits, or -1. A win held for the supervisor does not hold up the rest."""
        held = -1
        if any(self.due) or any(self.lost):
            for spot in range(self._spots):
                for index in range(len(self.due)):
                    slot = index << SPOT_BITS | spot
                    if not self.waits(slot):
                        continue
                    if key_on or not self.flags(slot) & HELD:
                        return slot
                    held = slot if held < 0 else held
        return held

    def due_slots(self) -> list[int]:
        """In the order of paying: spot by spot, and at each spot wager by wager."""
        return [
            index << SPOT_BITS | spot
            for spot in range(self._spots)
            for index in range(len(self.due))
            if self.due[index] >> spot & 1
        ]

    def balance(self, slot: int) -> int:
        """Cents to pay beside the stake; negative to collect."""
        return read_wide(self._slots, self._offset(slot) + _BALANCE)

    def flags(self, slot: int) -> int:
        return self._slots[self._offset(slot) + _FLAGS]

    def wins(self, slot: int) -> int:
        return self._slots[self._offset(slot) + _WINS]

    def level(self, slot: int) -> int:
        return self._slots[self._offset(slot) + _LEVEL]

    def losses(self, slot: int) -> int:
        return self._slots[self._offset(slot) + _LOSSES]

    def has_refund(self, slot: int) -> bool:
        return self._slots[self._offset(slot) + _REFUNDS] > 0

    def clear_losers(self) -> None:
        # A range whose step is a name would be built on the heap.
        for index in range(len(self._slots) // _SLOT_WORDS):
            self._slots[index * _SLOT_WORDS + _LOSSES] = 0
        for index in range(len(self.lost)):
            self.lost[index] = 0

    def hand_over(self, slot: int) -> None:
        at = self._offset(slot)
        for word in range(_SLOT_WORDS):
            self._slots[at + word] = 0
        self._update_sets(slot)

    def win_flags(self, stake: int, win: int) -> int:
        """Whether a win needs the supervisor."""
        # Dividing keeps the numbers small where multiplying the stake might not.
        if win >= self._tax_win and win // stake >= self._tax_odds:
            return HELD | TAX
        return HELD if win > self._win_over else 0

    def _offset(self, slot: int) -> int:
        return ((slot >> SPOT_BITS) * self._spots + (slot & SPOT_MASK)) * _SLOT_WORDS

    def _update_sets(self, slot: int) -> None:
        slots = self._slots
        at = self._offset(slot)
        index = slot >> SPOT_BITS
        bit = 1 << (slot & SPOT_MASK)
        self.lost[index] &= ~bit
        self.due[index] &= ~bit
        self.won[index] &= ~bit
        if slots[at + _WINS]:
            self.won[index] |= bit
        if slots[at + _LOSSES]:
            self.lost[index] |= bit
        has_balance = slots[at + _BALANCE] or slots[at + _BALANCE + 1]
        if has_balance or slots[at + _WINS] or slots[at + _REFUNDS]:
            self.due[index] |= bit
