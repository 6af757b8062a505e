"""Takes one journal's records in order: the chain, the key and door, and then the play."""

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.findings import Report, span
from host_tools.audit.links import Links
from host_tools.audit.meters import Meters
from host_tools.audit.play import Play
from host_tools.errors import UserError
from host_tools.journal.events import kind_of

_VALUE_LIMIT = 2**64


class Replay:
    """A record that is missing or unsound could have been anything, even a new paytable. So play
    is not followed from there until the next configuration, and the meters never again."""

    def __init__(self, key: bytes, report: Report) -> None:
        self.links = Links(key, report)
        self.meters = Meters()
        self.totals_known = True
        self._report = report
        self._play: Play | None = None
        self._lost_at: int | None = None
        self._version = 1
        # None is unknown.
        self._key_on: bool | None = False
        self._door_open: bool | None = False

    @property
    def play(self) -> Play | None:
        """None while play is not followed."""
        return self._play

    def take(self, number: int, raw: bytes) -> None:
        self._report.records += 1
        if not self.links.is_in_order(number):
            return
        due = self.links.number + 1
        record = self._decode(number, raw) if self.links.take(number, raw) else None
        if record is None:
            self._key_on = self._door_open = None
            self._lose_track(due)
            return
        self._check_version(number, record)
        self._check_controls(number, record)
        if record.kind == commands.CONFIG:
            self._configure(number, record)
        elif number == 1:
            self._report.add("record", 1, "the configuration", f"`{kind_of(record)}`")
            self._lose_track(1)
        elif self._play:
            self._play.take(number, record, key_is_off=self._key_on is False)
        self._report.replayed += self._play is not None

    def finish(self) -> None:
        self.links.end_run()
        self._note_unreplayed(self.links.number)

    def _decode(self, number: int, raw: bytes) -> Record | None:
        try:
            record = Record(raw)
            if record.source >= len(commands.SOURCES):
                raise ValueError(f"source {record.source} is unknown")
            rows: list[tuple[int, ...]] = [*record.outcomes, *record.moves]
            if max([0, *record.fields, *map(max, rows)]) >= _VALUE_LIMIT:
                raise ValueError("a number in it is too large")
        except ValueError as error:
            self._report.add("record", number, "a record that this Lammer can read", str(error))
            return None
        return record

    def _check_version(self, number: int, record: Record) -> None:
        """An older format would escape the newer checks."""
        if record.version < self._version:
            expected = f"format version {self._version}, as in the record before"
            self._report.add("record", number, expected, f"version {record.version}")
            self._lose_track(number)
        self._version = record.version

    def _check_controls(self, number: int, record: Record) -> None:
        needs_key = record.kind == commands.VOID or record.source == commands.CONSOLE
        if needs_key and self._key_on is False:
            found = (
                f"`{kind_of(record)}` from the {commands.SOURCES[record.source]} with the key off"
            )
            self._report.add("control", number, "the supervisor's key on", found)
        if record.source == commands.TERMINAL and record.kind != commands.BET:
            self._report.add("control", number, "only bets from a terminal", f"`{kind_of(record)}`")
        if self._door_open and record.kind < commands.FIRST_NOTE:
            self._report.add(
                "control", number, "no play with the door open", f"`{kind_of(record)}`"
            )
        if record.kind == commands.KEY:
            self._key_on = bool(record.on)
        elif record.kind == commands.DOOR:
            self._door_open = bool(record.open)

    def _configure(self, number: int, config: Record) -> None:
        if self._play and (obstacle := self._play.unfinished()):
            expected = f"no change of configuration while {obstacle}"
            self._report.add("control", number, expected, "a new configuration")
        try:
            self._play = Play(config, self.meters, self._report)
        except (ValueError, UserError) as error:
            self._report.add("record", number, "a configuration that the host can run", str(error))
            self._lose_track(number)
            return
        self._report.table = self._play.setup.table
        self._note_unreplayed(number - 1)

    def _lose_track(self, number: int) -> None:
        self._play = None
        self.totals_known = False
        self._lost_at = self._lost_at or number

    def _note_unreplayed(self, last: int) -> None:
        if self._lost_at:
            self._report.note(
                f"Could not replay {span(self._lost_at, last)}: no payout there is proven, and "
                "the meters are not reconciled from there on."
            )
        self._lost_at = None
