"""A replay's data, for any game."""

from dataclasses import dataclass, field
from typing import Any

from firmware import commands
from host_tools.journal.events import CASHIER, Event
from host_tools.rules.craps.wager_rule import Progress
from host_tools.store.timeline import Entry, Gap

HAND_OVERS = (commands.CLEAR, commands.PAID, commands.MOVED)
_BESIDE_PLAY = (*HAND_OVERS, *CASHIER, commands.WRITE_OFF, commands.HAND_PAY)


@dataclass
class Step:
    """One record, and what the host's rules make of it."""

    entry: Entry
    events: list[Event]
    facts: dict[str, Any] = field(default_factory=dict)  # the game's own, such as the point
    standing: list[Event] | None = None  # each live wager's progress afterwards, where known
    # By spot and wager.
    progress: dict[tuple[int, str], Progress] = field(default_factory=dict, kw_only=True)
    ends_hand: bool = False
    voided_by: int | None = None
    takes_back: int | None = None
    disagreement: str | None = None
    starts_game: bool = False  # it is the first under its configuration

    @property
    def kind(self) -> int:
        return self.entry.record.kind

    @property
    def settlements(self) -> list[Event]:
        """Those that stand."""
        if self.voided_by:
            return []
        return [event for event in self.events if event["type"] == "settlement"]


@dataclass
class Hand:
    journal: str
    number: int  # within its journal, from 1
    items: list[Step | Gap]
    afterwards: list[Step] = field(default_factory=list)  # its hand-overs during later hands
    unpaid: set[tuple[int, str]] = field(default_factory=set)  # wins with no hand-over found

    @property
    def steps(self) -> list[Step]:
        return [item for item in self.items if isinstance(item, Step)]

    @property
    def table(self) -> str:
        last = self.items[-1]
        return last.table if isinstance(last, Gap) else last.entry.table

    @property
    def game(self) -> str | None:
        return next((step.entry.config.get("game") for step in reversed(self.steps)), None)

    @property
    def first_record(self) -> int:
        first = self.items[0]
        return first.first if isinstance(first, Gap) else first.entry.number

    @property
    def last_record(self) -> int:
        last = self.items[-1]
        return last.last if isinstance(last, Gap) else last.entry.number

    @property
    def has_play(self) -> bool:
        return any(is_play(item) for item in self.items)


def is_play(item: Step | Gap) -> bool:
    """A gap may have held play."""
    if isinstance(item, Gap):
        return True
    return item.kind < commands.FIRST_NOTE and item.kind not in _BESIDE_PLAY
