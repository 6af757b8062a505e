"""What the pit view reads from the database. That takes long, so it is done aside and kept."""

import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from host_tools.audit.database import audit_database
from host_tools.audit.findings import Report as Audit
from host_tools.errors import UserError
from host_tools.journal.local_time import zone_named
from host_tools.report import Report, Scope, build_report
from host_tools.report.wording import warnings
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from host_tools.store.timeline import timeline
from host_tools.web.pit_alarms import Watch

Value = TypeVar("Value")

_REST_PER_SECOND_OF_WORK = 10  # so that a large database never starves the tables' links
_FIGURES_REST_SECONDS = 3
_AUDIT_REST_SECONDS = 15


@dataclass(frozen=True)
class Result(Generic[Value]):
    time: int  # when the work began
    value: Value | None
    error: str | None = None


class Kept(Generic[Value]):
    """The last result of some slow work, which is done again only while someone is looking."""

    def __init__(self, work: Callable[[], Value], rest_seconds: float) -> None:
        self._work = work
        self._rest_seconds = rest_seconds
        self._result: Result[Value] | None = None
        self._due_at = 0.0

    def latest(self) -> Result[Value] | None:
        """Never waits. None until the first run has ended."""
        if time.monotonic() >= self._due_at:
            self._due_at = float("inf")
            threading.Thread(target=self._run, daemon=True).start()
        return self._result

    def _run(self) -> None:
        now, is_first = int(time.time()), self._result is None
        try:
            self._result = Result(now, self._work())
        except Exception as error:  # an earlier pass must not go on standing for a failed run
            cause = str(error) if isinstance(error, UserError) else f"Unexpected {error!r}."
            self._result = Result(now, None, cause)
        # The first run also works out the odds, so it says little of what the next will take.
        earned = 0 if is_first else time.thread_time() * _REST_PER_SECOND_OF_WORK
        self._due_at = time.monotonic() + max(self._rest_seconds, earned)


class Day(NamedTuple):
    report: Report
    warnings: list[str]
    watches: dict[str, Watch]  # by journal, on any day


class Books:
    def __init__(self, database: Path, keys: KeyStore) -> None:
        self._database = database
        self._keys = keys
        self.today = Kept(self._report_today, _FIGURES_REST_SECONDS)
        self.audit = Kept(self._audit, _AUDIT_REST_SECONDS)

    def _report_today(self) -> Day:
        scope = house_scope()
        today = scope.day_of(int(time.time()))
        with Database(self._database, read_only=True) as database:
            report = build_report(database, replace(scope, first_day=today))
            with database.snapshot():
                watches = {j.key_id: Watch(timeline(database, j)) for j in database.journals()}
        return Day(report, warnings(report), watches)

    def _audit(self) -> list[Audit]:
        with Database(self._database, read_only=True) as database:
            return audit_database(database, self._keys, quiet=True)


def house_scope() -> Scope:
    """The time zone and gaming day that `lammer report` takes from the environment."""
    hour = os.environ.get("LAMMER_DAY_START", "").strip() or "0"
    if not hour.isdecimal() or len(hour) > 2 or int(hour) > 23:
        raise UserError(f"LAMMER_DAY_START is an hour from 0 to 23, not {hour!r}.")
    return Scope(zone_named(os.environ.get("LAMMER_TIMEZONE") or "UTC"), int(hour))
