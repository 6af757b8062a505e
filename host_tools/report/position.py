"""Where one journal's money and faults stand, as its records tell it."""

from collections import Counter
from dataclasses import dataclass, field

from firmware import commands, outcomes
from firmware.journal.records import Record
from host_tools.journal.events import amount_of


@dataclass
class Cashier:
    """Money that went onto the credit meters and came off them."""

    buy_ins: int = 0
    bought_in: int = 0
    cash_outs: int = 0
    cashed_out: int = 0
    debts_collected: int = 0

    def take(self, record: Record) -> None:
        amount = amount_of(record)
        if record.kind == commands.BUY_IN:
            self.buy_ins += 1
            self.bought_in += amount
        elif amount < 0:
            self.debts_collected -= amount
        else:
            self.cash_outs += 1
            self.cashed_out += amount


@dataclass
class Position:
    table: str
    balances: Counter[int] = field(default_factory=Counter)  # by spot; a debt is negative
    live_wagers: int = 0
    live_stakes: int = 0
    faults: int = 0  # a bit for each code
    is_known: bool = True  # its money; not from a gap until the table is next known to be clear
    door_open: bool = False
    dealer: int | None = None
    _on_credit: dict[int, bool] = field(default_factory=dict)  # of the latest wager, by slot
    _placed: dict[int, int] = field(default_factory=dict)  # stakes that a bet may change, by slot

    @property
    def credits(self) -> int:
        return sum(balance for balance in self.balances.values() if balance > 0)

    @property
    def debts(self) -> dict[int, int]:
        balances = sorted(self.balances.items()) if self.is_known else []
        return {spot: -balance for spot, balance in balances if balance < 0}

    def take(self, record: Record) -> None:
        match record.kind:
            case commands.CONFIG | commands.CLOSE_TABLE:  # only with no money at stake or owed
                self.is_known = True
                self.balances.clear()
                self._placed.clear()
                self.live_wagers = self.live_stakes = 0
            case commands.FAULT if (code := record.code) < 64:
                self.faults = self.faults & ~(1 << code) | bool(record.active) << code
            case commands.DOOR:
                self.door_open = bool(record.open)
            case commands.WRITE_OFF:
                self.balances[record.spot] += record.credits_written_off()
            case commands.RESTAKE:
                self._placed[record.slot] = record.was
                self._bet(record.slot, record.stake, self._on_credit.get(record.slot, False))
            case commands.BUY_IN:
                self.balances[record.spot] += record.amount
            case commands.CASH_OUT:
                self.balances[record.spot] -= record.handed_over()
            case commands.BET:
                self._bet(record.slot, record.stake, record.source == commands.TERMINAL)
        for outcome in reversed(record.outcomes):  # a slot's first reversal is the wager revived
            sign = -1 if outcome.type == outcomes.REVERSAL else 1
            if sign < 0:
                self._on_credit[outcome.slot] = bool(outcome.flags & outcomes.CREDIT)
            self._placed.pop(outcome.slot, None)
            self.live_wagers -= sign
            self.live_stakes -= sign * outcome.stake
            if outcome.flags & outcomes.CREDIT:
                self.balances[_spot_of(outcome.slot)] += sign * outcome.returned

    def _bet(self, slot: int, stake: int, on_credit: bool) -> None:
        before, self._placed[slot] = self._placed.get(slot, 0), stake
        self._on_credit[slot] = on_credit
        self.live_wagers += bool(stake) - bool(before)
        self.live_stakes += stake - before
        if on_credit:
            self.balances[_spot_of(slot)] -= stake - before


def _spot_of(slot: int) -> int:
    return (slot & commands.SPOT_MASK) + 1
