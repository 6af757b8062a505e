"""What has lately happened at one table, read from its records."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from firmware import commands
from firmware.journal.records import Record
from host_tools.journal.events import Event, events_of

_EVENTS = 400
_ROLLS = 60
# After any of these, a bet that a player had in mind would be a bet on something else.
_PERIOD_ENDS = (
    *(commands.CLOSE, commands.ROLL, commands.NO_ROLL, commands.VOID),
    *(commands.SHAKE, commands.DRAW, commands.SETTLE, commands.MISDEAL),
    commands.CONFIG,
)


class History:
    """Its lists are replaced and never changed, so that another thread can read them."""

    def __init__(self) -> None:
        self.number = 0  # the last record read
        self.period = 0  # the record that began this betting period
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
        if record.kind in _PERIOD_ENDS:
            self.period = number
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
        events += events_of(record, config)
        if events:
            self.events = [*self.events, *(each | {"number": number} for each in events)][-_EVENTS:]
