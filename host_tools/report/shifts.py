"""A report's figures by shift and by dealer. Money is in cents."""

from dataclasses import asdict, dataclass, field
from typing import Any

from firmware import commands, outcomes
from host_tools.journal.events import CASHIER, Event, amount_of, written_off_by
from host_tools.journal.standing import Fate
from host_tools.report.position import Cashier

# What each way of moving chips does to the tray.
_TO_TRAY = [(to == "tray") - (source == "tray") for source, to in outcomes.WAYS]
_COUNTED = (*CASHIER, *commands.CORRECTIONS, commands.VOID)


@dataclass
class Takings(Cashier):
    """A settlement counts, if it stands, where it was made; a void, where it was keyed."""

    settled: int = 0
    staked: int = 0
    returned: int = 0
    refunds: int = 0
    refunded: int = 0
    voids: int = 0
    corrections: int = 0
    hand_pays: int = 0
    written_off: int = 0

    @property
    def hold(self) -> int:
        return self.staked - self.returned

    def count(self, fate: Fate) -> None:
        record = fate.entry.record
        self.settled += len(fate.settlements)
        self.staked += sum(each.stake for each in fate.settlements)
        self.returned += sum(each.returned for each in fate.settlements)
        refunds = [each.stake for each in record.outcomes if each.type == outcomes.REFUND]
        self.refunds += len(refunds)
        self.refunded += sum(refunds)
        self.voids += record.kind == commands.VOID
        self.corrections += record.kind in commands.CORRECTIONS
        if record.kind in CASHIER:
            self.take(record)
        elif record.kind == commands.HAND_PAY:
            self.hand_pays += record.amount
        elif record.kind == commands.WRITE_OFF:
            self.written_off += written_off_by(record)

    def as_json(self) -> dict[str, int]:
        return asdict(self) | {"hold": self.hold}


def is_counted(fate: Fate) -> bool:
    """Whether it is in any figure of `Takings`."""
    return bool(fate.entry.record.outcomes) or fate.entry.record.kind in _COUNTED


@dataclass
class Shift:
    """A journal is cut at each `open-table`, after each `close-table`, and at each gap."""

    table: str
    journal: str
    number: int | None = None  # None for what fell outside every shift
    opened: Event | None = None
    closed: Event | None = None
    dealers: dict[int | None, Takings] = field(default_factory=dict)
    limits: list[str] = field(default_factory=list)
    takings: Takings = field(default_factory=Takings)
    exceptions: list[Event] = field(default_factory=list)
    tray_gain: int = 0  # by the results, whether or not their chips have moved
    tray_moved: int | None = 0  # by the moves confirmed; release 0.1.0 recorded none
    records: int = 0
    unread_records: int = 0  # in a gap at either end

    @property
    def is_listed(self) -> bool:
        has_money = self.takings != Takings() or self.tray_gain or self.tray_moved
        return bool(self.records and (self.number or has_money))

    def count(self, fate: Fate) -> None:
        record, duty = fate.entry.record, fate.entry.duty
        self.records += 1
        if duty.limits and duty.limits not in self.limits:
            self.limits.append(duty.limits)
        if record.kind == commands.SIGN_IN:
            self.dealers.setdefault(duty.dealer, Takings())
        if is_counted(fate):
            self.takings.count(fate)
            self.dealers.setdefault(duty.dealer, Takings()).count(fate)
        if record.kind < commands.FIRST_NOTE:
            self._count_tray(fate)

    def as_json(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "journal": self.journal,
            "shift": self.number,
            "opened": self.opened,
            "closed": self.closed,
            "dealers": [each for each in self.dealers if each],
            "limits": self.limits,
            **self.takings.as_json(),
            "tray_gain": self.tray_gain,
            "tray_moved": self.tray_moved,
            "exceptions": len(self.exceptions),
            "unread_records": self.unread_records,
        }

    def _count_tray(self, fate: Fate) -> None:
        record = fate.entry.record
        moved = sum(_TO_TRAY[move.way] * move.cents for move in record.moves)
        for each in record.outcomes:
            if not each.flags & outcomes.CREDIT:
                sign = -1 if each.type == outcomes.REVERSAL else each.type == outcomes.SETTLEMENT
                self.tray_gain += sign * (each.stake - each.returned)
        if record.kind == commands.WRITE_OFF:  # its moves will never be made
            self.tray_gain, moved = self.tray_gain - moved, 0
        elif record.kind in (*CASHIER, commands.HAND_PAY):
            cents = record.amount if record.kind == commands.HAND_PAY else amount_of(record)
            moved = cents if record.kind == commands.BUY_IN else -cents
            self.tray_gain += moved
        is_known = self.tray_moved is not None and record.version > 1
        self.tray_moved = (self.tray_moved or 0) + moved if is_known else None
