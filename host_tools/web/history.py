"""What has lately happened at one table, read from its records."""

from collections.abc import Mapping
from typing import Any

from firmware import commands
from firmware.journal.records import Record
from firmware.outcomes import Outcome
from host_tools.journal.entries import Entry
from host_tools.journal.events import Event, dice_of, events_of
from host_tools.journal.standing import Fate, Standing
from host_tools.web.visits import Visits

_EVENTS = 400
_ROLLS = 60
_ACTS = 100
_KINDS_OF_ACTS = (*commands.CORRECTIONS, commands.VOID, commands.BUY_IN, commands.CASH_OUT)
# No page shows these, and they would crowd out the results.
_UNSHOWN = ("chips", "first-die", "cancel")


class History:
    """Its lists are replaced and never changed, so that another thread can read them."""

    def __init__(self) -> None:
        self.number = 0  # the last record read
        self.events: list[Event] = []  # oldest first, each with its record's `number`
        self.acts: list[list[Event]] = []  # apart, as a busy table's play would crowd them out
        self.visits = Visits()
        self._standing = Standing()
        self._rolls: list[Fate] = []
        self._settled: list[Fate] = []  # as far back as `events`

    def rolls(self) -> list[list[int]]:
        """Those that stand, oldest first."""
        return [dice_of(each.entry.record) for each in self._rolls if not each.voided_by]

    def wins(self) -> list[Outcome]:
        """Those that stand, oldest first."""
        return [each for fate in self._settled for each in fate.settlements if each.returned]

    def add(self, number: int, raw: bytes, config: Mapping[str, Any]) -> None:
        if number <= self.number:
            return
        if number > self.number + 1:
            self._lose_track()
        self.number = number
        try:
            self._read(Entry(number, Record(raw), config, time=None, estimated=False))
        except (ValueError, LookupError):
            # A record that this release cannot read shows nothing here. The audit reports it.
            self._lose_track()

    def _lose_track(self) -> None:
        self._standing.lose_track()
        self.visits = Visits()  # a cash-out may be among the records missed

    def _read(self, entry: Entry) -> None:
        record = entry.record
        events = [each for each in events_of(record, entry.config) if each["type"] not in _UNSHOWN]
        fate = self._standing.take(entry)
        match record.kind:
            case commands.CONFIG:
                self.events, self.acts, self._rolls, self._settled = [], [], [], []
                self.visits = Visits()
            case commands.ROLL:
                self._rolls = [each for each in (*self._rolls, fate) if not each.voided_by][
                    -_ROLLS:
                ]
                events.insert(0, {"type": "roll", "dice": dice_of(record)})
            case commands.VOID:
                events.insert(0, {"type": "void"})
        self.visits.take(entry, events)
        if events:
            numbered = [each | {"number": entry.number} for each in events]
            if record.kind in _KINDS_OF_ACTS:
                self.acts = [*self.acts, numbered][-_ACTS:]
            self.events = [*self.events, *numbered][-_EVENTS:]
            oldest = self.events[0]["number"]
            self._settled = [
                each
                for each in (*self._settled, fate)
                if each.settlements and each.entry.number >= oldest
            ]
