"""Takes one journal's records in order: the chain, the controls, and then the play."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from firmware import commands
from firmware.journal.records import MIN_BYTES, Record
from host_tools.audit.clock import Clock
from host_tools.audit.controls import Controls
from host_tools.audit.findings import Report, span
from host_tools.audit.links import Links
from host_tools.audit.meters import Meters
from host_tools.audit.play import Play, PlayState
from host_tools.errors import UserError
from host_tools.journal.events import kind_of

_VALUE_LIMIT = 2**64
_ROOM_FOR_A_HUGE_NUMBER = MIN_BYTES + 10


@dataclass
class ReplayState:
    config: bytes
    version: int
    controls: Controls
    clock: Clock
    meters: dict[str, list[int]]
    play: PlayState


class Replay:
    """A record that is missing or unsound could have been anything. So play is not followed from
    there until a record makes the game's state certain again.

    `config_at` is given the first sound record after such a loss, and the configuration before it.
    It returns the one to go on with, if any.
    """

    def __init__(
        self,
        key: bytes | None,
        report: Report,
        config_at: Callable[[int, bytes | None], bytes | None],
    ) -> None:
        self.links = Links(key, report)
        self.meters = Meters()
        self.clock = Clock()
        self.controls = Controls()
        self.play: Play | None = None  # None while play is not followed
        self._report = report
        self._config_at = config_at
        self._config: bytes | None = None
        self._config_in_doubt = False
        self._waiting: Play | None = None  # for the point at which it can pick up
        self._lost_at: int | None = None
        self._version = 1

    def state(self) -> ReplayState | None:
        if not self.play or not self._config:
            return None
        sets, play = self.meters.sets, self.play.state()
        return ReplayState(self._config, self._version, self.controls, self.clock, sets, play)

    def resume(self, state: ReplayState, since_start: Iterable[tuple[int, Record]]) -> None:
        self._config, self._version = state.config, state.version
        self.controls = state.controls
        self.clock, self.meters.sets = state.clock, state.meters
        self.play = self._new_play(state.play.start)
        if self.play:
            self.play.resume(state.play, since_start)

    def take(self, number: int, raw: bytes) -> None:
        self._report.records += 1
        if not self.links.is_in_order(number):
            return
        due = self.links.number + 1
        record = self._decode(number, raw) if self.links.take(number, raw) else None
        if record is None:
            self.controls = Controls.unknown()
            self._config_in_doubt = True
            self.clock.interrupt()
            self._lose_track(due)
            return
        kind = record.kind
        if record.version != self._version:
            self._change_version(number, record)
        if not self.controls.is_routine(record):
            for expected, found in self.controls.take(record):
                self._report.add("control", number, expected, found)
        if wrong := self.clock.take(record):
            self._report.add("clock", number, *wrong)
        if kind == commands.CONFIG:
            self._configure(number, record)
        elif number == 1:
            self._report.add("record", 1, "the configuration", f"`{kind_of(record)}`")
            self._lose_track(1)
        elif self.play and (kind != commands.VOID or self.play.can_follow_a_void()):
            self.play.take(number, record, self.controls.unsupervised)
            self._report.replayed += 1
        else:
            self._seek(number, record)
        if kind == commands.CONFIG_COPY:
            self._check_copy(number, record)

    def finish(self) -> None:
        self.links.end_run()
        self._note_unreplayed(self.links.number)

    def _decode(self, number: int, raw: bytes) -> Record | None:
        try:
            record = Record(raw)
            if record.source >= len(commands.SOURCES):
                raise ValueError(f"source {record.source} is unknown")
            if len(raw) >= _ROOM_FOR_A_HUGE_NUMBER and _largest(record) >= _VALUE_LIMIT:
                raise ValueError("a number in it is too large")
        except ValueError as error:
            self._report.add("record", number, "a record that this Lammer can read", str(error))
            return None
        return record

    def _change_version(self, number: int, record: Record) -> None:
        """An older format would escape the newer checks."""
        if record.version < self._version:
            expected = f"format version {self._version}, as in the record before"
            self._report.add("record", number, expected, f"version {record.version}")
            self._lose_track(number)
        elif self.play and record.kind != commands.CONFIG:
            self.play.dealer.upgrade(number, self._report)
        self._version, self._waiting = record.version, None

    def _check_copy(self, number: int, copy: Record) -> None:
        with suppress(ValueError, RecursionError):
            if self._config is None or json.loads(copy.text) == json.loads(self._config):
                return
        self._report.add("record", number, "a copy of the configuration in force", "another")

    def _configure(self, number: int, config: Record) -> None:
        if self.play and (obstacle := self.play.unfinished()):
            expected = f"no change of configuration while {obstacle}"
            self._report.add("control", number, expected, "a new configuration")
        self._config, self._config_in_doubt = config.text, False
        before, self.play, self._waiting = self.play, self._new_play(number), None
        keeps_puck = number > 1 and config.version > 1
        if self.play and (not keeps_puck or self.play.goes_on_from(before)):
            self._report.replayed += 1
            self._note_unreplayed(number - 1)
        else:
            self._lose_track(number)

    def _seek(self, number: int, record: Record) -> None:
        if self.play:
            self._lose_track(number)
        if self._config_in_doubt:
            self._config, self._config_in_doubt = self._config_at(number, self._config), False
        self._waiting = self._waiting or self._new_play(number)
        if self._waiting and self._waiting.picks_up_after(record):
            self.play, self._waiting = self._waiting, None
            self._note_unreplayed(number)

    def _new_play(self, number: int) -> Play | None:
        if self._config is None:
            return None
        try:
            play = Play(
                self._config, number, self._version, self.meters, self.controls.shift, self._report
            )
        except (ValueError, UserError) as error:
            self._report.add("record", number, "a configuration that the host can run", str(error))
            self._config = None
            return None
        self._report.table = play.setup.table
        self.controls.configure(play.setup)
        return play

    def _lose_track(self, number: int) -> None:
        self.play = self._waiting = None
        self.meters.known = False
        self._lost_at = self._lost_at or number

    def _note_unreplayed(self, last: int) -> None:
        if self._lost_at:
            self._report.note(
                f"Could not replay {span(self._lost_at, last)}: no payout there is proven. Meters, "
                "credits and chips due are taken on trust from the statement after, if any."
            )
        self._lost_at = None


def _largest(record: Record) -> int:
    return max(chain(record.fields, *record.outcomes, *record.moves), default=0)
