"""Who works the table and on what terms, from the records alone."""

from dataclasses import dataclass, field
from typing import Literal

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.findings import Wrongs
from host_tools.audit.shapes import Setup, StatedShift
from host_tools.journal.events import kind_of, name_of
from host_tools.rules.limits import STANDARD

NOBODY = 0
LARGEST_ROSTER = 100
_NUMBERS = range(1, 1_000_000)

Opening = Literal["open", "closed", "never opened"]
_OPENINGS: dict[bool | None, Opening] = {True: "open", False: "closed", None: "never opened"}


@dataclass
class Shift:
    """None is unknown, as all is after a gap. Each note is followed, whatever is wrong with it."""

    setup: Setup | None = None
    opening: Opening | None = "never opened"
    dealer: int | None = NOBODY
    supervisor: int | None = NOBODY
    limits: str | None = STANDARD
    roles: dict[int, int] = field(default_factory=dict)
    other_role: int | None = commands.NO_ROLE  # of whoever is not in `roles`

    @classmethod
    def unknown(cls) -> "Shift":
        return cls(None, None, None, None, None, {}, None)

    def configure(self, setup: Setup) -> None:
        self.setup = setup
        if setup.staff is None:
            self.roles, self.other_role = {}, commands.NO_ROLE
            self.dealer = self.supervisor = NOBODY
        if self.limits not in (None, *self._names()):
            self.limits = STANDARD

    def lacks_approval(self) -> bool:
        return self.supervisor == NOBODY and self._requires_staff()

    def barred(self) -> str | None:
        """What is known to stand in the way of play."""
        required = self._requires_staff()
        if self.opening == "closed" or (required and self.opening == "never opened"):
            return "table-closed"
        return "no-dealer" if required and self.dealer == NOBODY else None

    def take(self, note: Record) -> Wrongs:
        if note.kind == commands.LIMITS:
            names, index = self._names(), note.limits
            self.limits = names[index] if self.setup and index < len(names) else None
            if self.setup and not self.limits:
                yield f"one of the {len(names)} sets of limits", f"`limits {index}`"
        elif note.kind in (commands.OPEN_TABLE, commands.CLOSE_TABLE):
            before, self.opening = self.opening, _OPENINGS[note.kind == commands.OPEN_TABLE]
            if before == self.opening:
                yield f"no `{kind_of(note)}`, as the table is {before}", "one accepted"
        elif self.setup and not self.setup.staff:
            yield "no staff at a table with no [staff] section", f"`{kind_of(note)}`"
        elif note.kind == commands.SIGN_OUT:
            self.dealer = NOBODY
        elif note.kind == commands.STAFF:
            yield from self._enrol(note)
        else:
            yield from self._identify(note.kind, note.staff)

    def differences(self, stated: StatedShift | None) -> Wrongs:
        """What was unknown is taken from the statement. One of release 0.1.0 has no shift."""
        stated = stated or StatedShift()
        for name, value in (
            ("opening", _OPENINGS[stated.open]),
            ("dealer", stated.dealer or NOBODY),
            ("supervisor", stated.supervisor or NOBODY),
            ("limits", stated.limits),
        ):
            if (ours := getattr(self, name)) is None:
                setattr(self, name, value)
            elif ours != value:
                yield f"{name}: {ours or 'nobody'}", f"{name}: {str(value or 'nobody')[:20]}"
                return
        if self.setup and stated.barred != self.barred():
            yield f"play barred by: {self.barred()}", f"play barred by: {stated.barred}"

    def _enrol(self, note: Record) -> Wrongs:
        staff, role = note.fields
        found = f"`staff {staff} {name_of(commands.ROLES, role)}`"
        if note.source != commands.HOST:
            yield "the roster from the host", f"{found} from the {commands.SOURCES[note.source]}"
        if staff not in _NUMBERS or role >= len(commands.ROLES):
            yield "a staff number and a role", found
        elif role and not self.roles.get(staff) and self._headcount() >= LARGEST_ROSTER:
            yield f"at most {LARGEST_ROSTER} people on the roster", found
        self.roles[staff] = role
        if self.dealer == staff and not role:
            self.dealer = NOBODY
        if self.supervisor == staff and role != commands.SUPERVISOR:
            self.supervisor = NOBODY

    def _identify(self, kind: int, staff: int) -> Wrongs:
        role = self.roles.get(staff, self.other_role) if staff else commands.NO_ROLE
        found = f"`{commands.KINDS[kind][0]} {staff}`"
        if role == commands.NO_ROLE and (staff or kind != commands.WRONG_PIN):
            yield "a person on the roster", found
        if kind == commands.SIGN_IN:
            self.dealer = staff
            self.supervisor = NOBODY if self.supervisor == staff else self.supervisor
        elif kind == commands.APPROVE:
            if role == commands.DEALER:
                yield "an approval by a supervisor", f"{found}, who is on the roster as a dealer"
            elif staff == self.dealer:
                yield "an approval by someone who is not dealing", f"{found}, who is"
            self.supervisor = staff

    def _headcount(self) -> int:
        return sum(map(bool, self.roles.values()))

    def _requires_staff(self) -> bool:
        return bool(self.setup and self.setup.staff and self.setup.staff.required)

    def _names(self) -> list[str]:
        return [STANDARD, *(each.name for each in (self.setup.limits if self.setup else ()))]
