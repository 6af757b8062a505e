"""The moves of chips that the dealer has still to make.

Chips lie with the player, on the felt or in the tray. Play never waits for the dealer, so the moves
cannot be a queue. Each slot keeps a running amount between each two of the three places instead. A
reversal counts against what its settlement added, and turns it negative if that move was made.
"""

from firmware import const
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.games.blocks import add_wide, cells, count_bits, read_wide, write_wide
from firmware.outcomes import (
    COLLECT,
    HAND_BACK,
    HELD,
    MOVE,
    PAY,
    PUT_UP,
    REFUND,
    RESTORE,
    SETTLEMENT,
    TAKE,
    TAX,
    WAYS,
    Outcomes,
)

EVERY_WAY = (1 << len(WAYS)) - 1

# Each slot's cells. The first three are wide.
FELT_TO_TRAY = 0
TRAY_TO_PLAYER = 2
FELT_TO_PLAYER = 4
# Release 0.1.0 kept how many stakes lay on the felt, but not their amounts.
OLD_LOSERS = 6
OLD_STAKES = 7
WIN = 8  # the flags of the wins to pay, and above them the level of the latest
LEVEL_SHIFT = 8
_FLAG_MASK = const(255)
_SLOT_CELLS = const(9)


class Payouts:
    def __init__(self, wagers: int, spots: int, limits: dict[str, int], losers_first: bool) -> None:
        self._losers_first = losers_first
        self._spots = spots
        self._win_over = limits["win_over"]
        self._tax_win = limits["tax_win"]
        self._tax_odds = limits["tax_odds"]
        self.memory = cells(3 * wagers + wagers * spots * _SLOT_CELLS)
        # For each wager, the set of spots with chips to take, with any other move to make, and
        # among those, with a win to pay.
        self.lost = self.memory[:wagers]
        self.due = self.memory[wagers : 2 * wagers]
        self.won = self.memory[2 * wagers : 3 * wagers]
        self.slots = self.memory[3 * wagers :]
        self.cents = [0] * len(WAYS)  # for each way, as `ways_due` last found them

    def post(self, outcomes: Outcomes, row: int) -> None:
        """Enter one outcome of a wager in chips."""
        slots = self.slots
        slot = outcomes.slot[row]
        type_ = outcomes.type[row]
        at = self.offset(slot)
        stake = outcomes.stake[row]
        returned = outcomes.returned[row]
        if type_ == REFUND:
            add_wide(slots, at + FELT_TO_PLAYER, stake)
        elif type_ != SETTLEMENT:
            self._reverse(at, stake, returned)
        elif returned:
            add_wide(slots, at + FELT_TO_PLAYER, stake)
            add_wide(slots, at + TRAY_TO_PLAYER, returned - stake)
            flags = slots[at + WIN] & _FLAG_MASK | outcomes.flags[row]
            slots[at + WIN] = outcomes.level[row] << LEVEL_SHIFT | flags
        else:
            nothing_to_put_up = slots[at + FELT_TO_TRAY] >= 0 and slots[at + FELT_TO_PLAYER] >= 0
            add_wide(slots, at + FELT_TO_TRAY, stake)
            if nothing_to_put_up:  # the usual case, which a seven-out has dozens of
                self.lost[slot >> SPOT_BITS] |= 1 << (slot & SPOT_MASK)
                return
        self.update_sets(slot)

    def hand_back(self, slot: int, cents: int) -> None:
        """Enter a change of stake. Below 0, the player must put up more."""
        add_wide(self.slots, self.offset(slot) + FELT_TO_PLAYER, cents)
        self.update_sets(slot)

    def ways_due(self, slot: int) -> int:
        """The set of ways in which this slot's chips must move. The amounts go into `cents`."""
        slots = self.slots
        at = self.offset(slot)
        to_tray = read_wide(slots, at + FELT_TO_TRAY)
        to_player = read_wide(slots, at + FELT_TO_PLAYER)
        # Chips that would only cross the felt go straight between the tray and the player.
        crossing = 0
        if to_tray < 0 < to_player:
            crossing = min(-to_tray, to_player)
        elif to_player < 0 < to_tray:
            crossing = -min(to_tray, -to_player)
        pay = read_wide(slots, at + TRAY_TO_PLAYER) + crossing
        return (
            self._direct(to_tray + crossing, TAKE, RESTORE)
            | self._direct(pay, PAY, COLLECT)
            | self._direct(to_player - crossing, HAND_BACK, PUT_UP)
            | self.uncounted_ways(slot)
        )

    def uncounted_ways(self, slot: int) -> int:
        """The ways that also move stakes left from release 0.1.0, which are not in `cents`."""
        at = self.offset(slot)
        losers, stakes = self.slots[at + OLD_LOSERS], self.slots[at + OLD_STAKES]
        return (1 << TAKE if losers else 0) | (1 << HAND_BACK if stakes else 0)

    def move(self, slot: int, ways: int, outcomes: Outcomes) -> None:
        """The dealer has made the moves that were due in these ways. Each becomes a row."""
        ways &= self.ways_due(slot)
        cents = self.cents
        for way in range(len(cents)):
            if ways >> way & 1:
                outcomes.add(MOVE, slot, way, cents[way], 0, 0)
                cents[way] = 0
        slots = self.slots
        at = self.offset(slot)
        write_wide(slots, at + FELT_TO_TRAY, cents[TAKE] - cents[RESTORE])
        write_wide(slots, at + TRAY_TO_PLAYER, cents[PAY] - cents[COLLECT])
        write_wide(slots, at + FELT_TO_PLAYER, cents[HAND_BACK] - cents[PUT_UP])
        if ways >> TAKE & 1:
            slots[at + OLD_LOSERS] = 0
        if ways >> HAND_BACK & 1:
            slots[at + OLD_STAKES] = 0
        if ways >> PAY & 1:
            slots[at + WIN] = 0
        self.update_sets(slot)

    def clear_losers(self, outcomes: Outcomes) -> None:
        for index in range(len(self.lost)):
            for spot in range(self._spots):
                if self.lost[index] >> spot & 1:
                    self.move(index << SPOT_BITS | spot, 1 << TAKE, outcomes)

    def any_waiting(self) -> bool:
        return any(self.lost) or any(self.due)

    def waiting_spots(self, index: int) -> int:
        return self.lost[index] | self.due[index]

    def waiting_slots(self) -> list[int]:
        """Spot by spot, and at each spot wager by wager."""
        if not self.any_waiting():
            return []
        return [
            index << SPOT_BITS | spot
            for spot in range(self._spots)
            for index in range(len(self.due))
            if self.waiting_spots(index) >> spot & 1
        ]

    def losers(self, spots: int = -1) -> int:
        return sum(count_bits(lost & spots) for lost in self.lost)

    def losers_come_next(self) -> bool:
        return self._losers_first and any(self.lost)

    def next_slot(self, key_on: bool, spots: int = -1) -> int:
        """The first that waits, or -1. A win held for the supervisor does not hold up the rest."""
        held = -1
        if self.any_waiting():
            only_losers = self.losers_come_next()
            for spot in range(self._spots):
                for index in range(len(self.due) if spots >> spot & 1 else 0):
                    slot = index << SPOT_BITS | spot
                    if self.lost[index] >> spot & 1:
                        return slot
                    if self.due[index] >> spot & 1 and not only_losers:
                        if key_on or not self.flags(slot) & HELD:
                            return slot
                        held = slot if held < 0 else held
        return held

    def flags(self, slot: int) -> int:
        """Those of the wins that wait to be paid there."""
        has_win = self.won[slot >> SPOT_BITS] >> (slot & SPOT_MASK) & 1
        return self.slots[self.offset(slot) + WIN] & _FLAG_MASK if has_win else 0

    def level(self, slot: int) -> int:
        return self.slots[self.offset(slot) + WIN] >> LEVEL_SHIFT

    def win_flags(self, stake: int, win: int) -> int:
        """Whether a win needs the supervisor."""
        # Dividing keeps the numbers small where multiplying the stake might not.
        if win >= self._tax_win and win // stake >= self._tax_odds:
            return HELD | TAX
        return HELD if win > self._win_over else 0

    def offset(self, slot: int) -> int:
        return ((slot >> SPOT_BITS) * self._spots + (slot & SPOT_MASK)) * _SLOT_CELLS

    def update_sets(self, slot: int) -> None:
        ways = self.ways_due(slot)
        win = self.offset(slot) + WIN
        if not ways:
            # Moves that go round in a circle come to nothing, and must not outlast that.
            for cell in range(win - WIN, win + 1):
                self.slots[cell] = 0
        index = slot >> SPOT_BITS
        bit = 1 << (slot & SPOT_MASK)
        self.lost[index] &= ~bit
        self.due[index] &= ~bit
        self.won[index] &= ~bit
        if ways >> TAKE & 1:
            self.lost[index] |= bit
        if ways & ~(1 << TAKE):
            self.due[index] |= bit
        if ways >> PAY & 1 and self.slots[win]:
            self.won[index] |= bit

    def _reverse(self, at: int, stake: int, returned: int) -> None:
        slots = self.slots
        from_felt = at + (FELT_TO_PLAYER if returned else FELT_TO_TRAY)
        old = at + (OLD_STAKES if returned else OLD_LOSERS)
        if slots[old] and read_wide(slots, from_felt) <= 0:
            slots[old] -= 1
        else:
            add_wide(slots, from_felt, -stake)
        if returned:
            add_wide(slots, at + TRAY_TO_PLAYER, stake - returned)
            still_owed = read_wide(slots, at + TRAY_TO_PLAYER) > 0
            slots[at + WIN] &= _FLAG_MASK if still_owed else 0

    def _direct(self, amount: int, forward: int, backward: int) -> int:
        """Enter a signed amount in `cents`, and return the set of ways that it needs."""
        self.cents[forward] = max(amount, 0)
        self.cents[backward] = max(-amount, 0)
        return 1 << forward if amount > 0 else 1 << backward if amount else 0
