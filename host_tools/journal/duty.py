"""Who works a table and on what terms, as its records tell it."""

from dataclasses import dataclass, replace

from firmware import commands
from firmware.journal.records import Record
from host_tools.journal.events import limit_names, name_of
from host_tools.output.printable import printable
from host_tools.rules import Config


@dataclass(frozen=True, slots=True)
class Duty:
    """As a record leaves it. None is nobody, or not known."""

    dealer: int | None = None
    supervisor: int | None = None  # whose approval holds
    login: str | None = None  # at the page that asked for this one record
    shift: int | None = None  # the number of the `open-table` record
    limits: str | None = None


class DutyReader:
    def __init__(self) -> None:
        self._duty = Duty(limits="standard")
        self._login: str | None = None

    def lose_track(self) -> None:
        """Records are missing, and may have changed any of it."""
        self._duty, self._login = Duty(), None

    def take(self, number: int, record: Record, config: Config) -> Duty:
        if record.kind >= commands.FIRST_NOTE:
            self._duty = _after(self._duty, number, record, config)
        login, self._login = self._login, None
        if record.kind == commands.BY:
            self._login = printable(record.text.decode(errors="replace"))
        # A power cut can part a `by` from its command, and the table's own notes then follow.
        is_asked = record.source != commands.TABLE
        return replace(self._duty, login=login) if login and is_asked else self._duty


def _after(duty: Duty, number: int, record: Record, config: Config) -> Duty:
    match record.kind:
        case commands.SIGN_IN:
            supervisor = None if record.staff == duty.supervisor else duty.supervisor
            return replace(duty, dealer=record.staff, supervisor=supervisor)
        case commands.SIGN_OUT:
            return replace(duty, dealer=None)
        case commands.STAFF if record.staff == duty.dealer and not record.role:
            return replace(duty, dealer=None)
        case commands.STAFF if record.staff == duty.supervisor:
            return duty if record.role == commands.SUPERVISOR else replace(duty, supervisor=None)
        case commands.APPROVE:
            return replace(duty, supervisor=record.staff)
        case commands.KEY:
            return replace(duty, supervisor=None)
        case commands.OPEN_TABLE:
            return replace(duty, shift=number)
        case commands.CLOSE_TABLE:
            return replace(duty, shift=None)
        case commands.LIMITS:
            return replace(duty, limits=name_of(limit_names(config), record.limits))
        case commands.CONFIG | commands.CONFIG_COPY:
            names = limit_names(config)
            if duty.limits not in names and (duty.limits or len(names) == 1):
                duty = replace(duty, limits="standard")
            return duty if "staff" in config else replace(duty, dealer=None, supervisor=None)
    return duty
