"""Whether a record was allowed at all: by the key, the door, the shift and where it came from."""

import re
from dataclasses import dataclass, field

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.findings import Wrongs
from host_tools.audit.shapes import Setup
from host_tools.audit.shift import NOBODY, Shift
from host_tools.journal.events import kind_of

_SUPERVISED = {
    commands.VOID, *commands.CORRECTIONS, commands.OPEN_TABLE, commands.CLOSE_TABLE, commands.LIMITS
}  # fmt: skip
_ORDINARY = set(range(commands.FIRST_NOTE)) - _SUPERVISED
_RESTRICTED = (commands.CONSOLE, commands.TERMINAL)
_RESTARTS = (commands.BOOT, commands.CRASH)
_LOGIN = re.compile(rb"(?!.*[A-Z#])[!-~]{1,20}")
_BARS = {"table-closed": "at a closed table", "no-dealer": "with no dealer signed in"}


@dataclass
class Controls:
    """None is unknown."""

    key_on: bool | None = False
    door_open: bool | None = False
    shift: Shift = field(default_factory=Shift)
    follows_by: bool = False
    # These two follow from the rest. They are kept because every record asks for them.
    unsupervised: bool = True
    lets_play: bool = True

    @classmethod
    def unknown(cls) -> "Controls":
        return cls(None, None, Shift.unknown(), unsupervised=False)

    def configure(self, setup: Setup) -> None:
        self.shift.configure(setup)
        self.review()

    def review(self) -> None:
        self.unsupervised = self.key_on is False or self.shift.lacks_approval()
        self.lets_play = not (self.door_open or self.follows_by or self.shift.barred())

    def is_routine(self, record: Record) -> bool:
        """If so, `take` would find nothing and change nothing."""
        return self.lets_play and record.kind in _ORDINARY and record.source not in _RESTRICTED

    def take(self, record: Record) -> Wrongs:
        kind = record.kind
        for expected, found in self._check(record):
            yield expected, f"`{kind_of(record)}`{found}"
        self.follows_by = kind == commands.BY
        if kind == commands.KEY:
            self.key_on, self.shift.supervisor = bool(record.on), NOBODY
        elif kind == commands.DOOR:
            self.door_open = bool(record.open)
        elif kind >= commands.FIRST_OF_SHIFT:
            yield from self.shift.take(record)
        if kind >= commands.FIRST_NOTE or not self.lets_play:
            self.review()

    def _check(self, record: Record) -> Wrongs:
        kind, source = record.kind, record.source
        origin = f" from the {commands.SOURCES[source]}"
        needs_key = kind in _SUPERVISED or kind == commands.APPROVE or source == commands.CONSOLE
        if needs_key and self.key_on is False:
            yield "the supervisor's key on", f"{origin} with the key off"
        elif kind in _SUPERVISED and self.unsupervised:
            yield "a supervisor's approval", f"{origin} with none"
        if source == commands.TERMINAL and kind != commands.BET:
            yield "only bets from a terminal", ""
        if kind < commands.FIRST_NOTE and not self.lets_play:
            if self.door_open:
                yield "no play with the door open", ""
            if (bar := self.shift.barred()) and kind not in commands.CORRECTIONS:
                yield f"no play {_BARS[bar]}", ""
        if self.follows_by and kind not in _RESTARTS:
            if source != commands.HOST or kind == commands.BY:
                yield "the host's command that the `by` before is for", origin
        elif kind == commands.BY and not _LOGIN.fullmatch(record.text):
            yield "a login", f" {record.text[:30]!r}"
