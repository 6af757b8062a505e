"""What has lately happened at one table, read from its records."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from firmware import commands
from firmware.journal.records import Record
from host_tools.journal.events import Event, events_of

_EVENTS = 400
_ROLLS = 60
# No page shows these, and they would crowd out the results.
_UNSHOWN = ("chips", "first-die", "cancel")


class History:
    """Its lists are replaced and never changed, so that another thread can read them."""

    def __init__(self) -> None:
        self.number = 0  # the last record read
        self.events: list[Event] = []  # oldest first, each with its record's `number`
        self.rolls: list[list[int]] = []  # oldest first, without those that were voided

    def add(self, number: int, raw: bytes, config: Mapping[str, Any]) -> None:
        if number <= self.number:
            return
        self.number = number
        # A record that this release cannot read shows nothing here. The audit reports it.
        with suppress(ValueError, LookupError):
            self._read(number, Record(raw), config)

    def _read(self, number: int, record: Record, config: Mapping[str, Any]) -> None:
        events: list[Event] = []
        match record.kind:
            case commands.CONFIG:
                self.events, self.rolls = [], []
            case commands.ROLL:
                self.rolls = [*self.rolls, record.fields][-_ROLLS:]
                events.append({"type": "roll", "dice": record.fields})
            case commands.VOID:
                self.rolls = self.rolls[:-1]
                events.append({"type": "void"})
        events += [each for each in events_of(record, config) if each["type"] not in _UNSHOWN]
        if events:
            self.events = [*self.events, *(each | {"number": number} for each in events)][-_EVENTS:]
