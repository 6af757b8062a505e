"""Finds which wagers ride on past others' settlements, as their luck is then not independent."""

from collections import defaultdict

from firmware import commands, outcomes
from firmware.commands import SPOT_BITS
from firmware.journal.records import Record


class Overlap:
    def __init__(self) -> None:
        self._slots: defaultdict[int, set[int]] = defaultdict(set)  # the live ones, by wager

    def live_wagers(self) -> set[int]:
        """By their place in the configuration."""
        return {wager for wager, slots in self._slots.items() if slots}

    def take(self, record: Record) -> None:
        if record.kind == commands.BET:
            self._set_live(record.slot, record.stake > 0)
        # Reversals go last: a void can refund a new wager at the slot where it revives an old one.
        for outcome in sorted(record.outcomes, key=lambda each: each.type == outcomes.REVERSAL):
            self._set_live(outcome.slot, outcome.type == outcomes.REVERSAL)

    def _set_live(self, slot: int, live: bool) -> None:
        slots = self._slots[slot >> SPOT_BITS]
        if live:
            slots.add(slot)
        else:
            slots.discard(slot)
