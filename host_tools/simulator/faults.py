"""How to cause each fault that has a code, and how to mend it. The firmware is never told."""

import dataclasses
import json
from collections.abc import Callable
from functools import partial

from firmware import faults
from firmware.journal.storage import CHECKPOINT_ADDRESSES
from firmware.startup.file_names import CONFIG_FILE, MANIFEST_FILE
from firmware.table.reserve import Reserve
from host_tools.simulator.bench_table import View
from host_tools.simulator.stored import Stored
from host_tools.simulator.table import SimulatedTable
from host_tools.table_file import TableFile

_LOOK_MS = 100
_MOST_LOOKS = 150  # a stuck button takes ten seconds to notice
_STUCK_BUTTON = "*"
_STUCK_SENSOR_MS = 605_000
_RESETS_TO_LOCK = 3
_INSIDE_A_CHECKPOINT = 100
# These end only at a sync or a throw.
_END_LATER = (faults.JOURNAL_FULL, faults.JOURNAL_FILLING, faults.DICE_HEAD_SILENT)

_Way = tuple[Callable[[], object], Callable[[], object]]  # the cause and the cure


class Impossible(Exception):
    """What was asked cannot be done to this table, or not now. Nothing has changed."""


def lock_shown(view: View) -> str:
    """The fault that the display says has locked the table, or ""."""
    return view.display[1].strip() if view.display[0].startswith("TABLE LOCKED") else ""


class Faults:
    def __init__(self, table: SimulatedTable) -> None:
        self._table = table
        self._stuck_sensors: list[tuple[int, str]] = []
        flash, redeploy = table.folder.flash, partial(self._deploy, table.table)
        damage = [address + _INSIDE_A_CHECKPOINT for address in CHECKPOINT_ADDRESSES]
        off, hold = self._with_power_off, partial(table.hold_key, _STUCK_BUTTON)
        self._injected: set[tuple[int, int]] = set()  # by code and panel
        first: dict[int, _Way] = {
            faults.PROGRAM: (off((flash / "firmware" / "stray.py").touch), redeploy),
            faults.CONFIGURATION: (off(lambda: (flash / CONFIG_FILE).write_text("{")), redeploy),
            faults.KEY: (off(table.folder.mislay_key), redeploy),
            faults.FRAM_MISSING: self._fram("attached", False),
            faults.FRAM_FAULTY: self._fram("drops_writes", True),
            faults.NO_JOURNAL: (off(partial(table.swap_fram, None)), off(table.refit_fram)),
            faults.JOURNAL_DAMAGED: (off(partial(table.swap_fram, damage)), off(table.refit_fram)),
            faults.CRASH_LOOP: (self._keep_resetting, self._restart_with_key),
            faults.START_FAILED: (off(self._spoil_manifest), redeploy),
            faults.JOURNAL_FULL: self._journal(reserves=1),
            faults.JOURNAL_FILLING: self._journal(reserves=1.9),
            faults.SENSOR_CHAIN: self._part("chain", "load_connected", False),
            faults.SENSOR_STUCK: (self._stick_sensor, self._clean_sensors),
            faults.KEYPAD_MISSING: self._part("keypad", "attached", False),
            faults.KEY_STUCK: (partial(hold, True), partial(hold, False)),
            faults.DISPLAY_MISSING: self._part("display", "attached", False),
            faults.CONFIGURATION_WAITING: (self._deploy_other_terms, redeploy),
            faults.MOTOR_RUNS_ON: self._part("dome", "welded", True),
            faults.DICE_HEAD_SILENT: self._part("head", "attached", False),
        }
        second: dict[int, _Way] = {
            faults.KEYPAD_MISSING: self._part("keypad_2", "attached", False),
            faults.KEY_STUCK: (partial(hold, True, panel=2), partial(hold, False, panel=2)),
            faults.DISPLAY_MISSING: self._part("display_2", "attached", False),
        }
        self._ways = {1: first, 2: second}

    def inject(self, code: int, panel: int = 1) -> None:
        """Returns once the table has noticed. It notices F19 only at the next throw."""
        self._check_fitted(code, panel)
        if lock := lock_shown(self._table.look()):
            raise Impossible(f"the table is locked: mend {lock} first")
        if code < faults.JOURNAL_FULL and not any(map(str.strip, self._table.look().display)):
            raise Impossible("there is no display to show a lock: mend F16 first")
        self._ways[panel][code][0]()
        self._injected.add((code, panel))
        if code != faults.DICE_HEAD_SILENT:
            self._wait_for(code, True)

    def mend(self, code: int, panel: int = 1) -> None:
        self._check_fitted(code, panel)
        title = faults.title(code)
        # A lock may be left from an earlier run.
        if (code, panel) not in self._injected and lock_shown(self._table.look()) != title:
            raise Impossible(f"{title} was not injected{' at panel 2' * (panel == 2)}")
        self._ways[panel][code][1]()
        self._injected.discard((code, panel))
        if code not in _END_LATER and all(code != other for other, _ in self._injected):
            self._wait_for(code, False)

    def _wait_for(self, code: int, active: bool) -> None:
        table = self._table
        for _ in range(_MOST_LOOKS):
            is_over = lock_shown(table.look()) or Stored(table.folder).has_fault(code) == active
            table.wait(_LOOK_MS)  # in which the display follows, too
            if is_over:
                return

    def _check_fitted(self, code: int, panel: int) -> None:
        if code not in self._ways[panel]:
            raise Impossible("only F14, F15 and F16 are a panel's")
        hardware = self._table.table.hardware_settings
        if code == faults.MOTOR_RUNS_ON and hardware.shaker != "automatic":
            raise Impossible('this table has no motor: that takes shaker = "automatic"')
        if code == faults.DICE_HEAD_SILENT and not hardware.dice_head:
            raise Impossible("this table has no dice head: that takes dice_head = true")

    def _part(self, part: str, setting: str, broken: bool) -> _Way:
        change = partial(self._table.set_chip, part, setting)
        return partial(change, broken), partial(change, not broken)

    def _fram(self, setting: str, broken: bool) -> _Way:
        cause, cure = self._part("fram", setting, broken)
        return self._with_power_off(cause), self._with_power_off(cure)

    def _journal(self, reserves: float) -> _Way:
        """`reserves` is the room to leave, in multiples of the least that takes a new wager."""
        fill = partial(self._fill_journal, reserves)
        return self._with_power_off(fill), partial(self._table.plug_host, True)

    def _with_power_off(self, work: Callable[[], object]) -> Callable[[], None]:
        def restart() -> None:
            self._table.power_off()
            work()
            self._table.power_on()

        return restart

    def _deploy(self, file: TableFile) -> None:
        self._with_power_off(partial(self._table.folder.install, file))()

    def _spoil_manifest(self) -> None:
        """It still vouches for every file, so no check that the firmware makes foresees this."""
        path = self._table.folder.flash / MANIFEST_FILE
        manifest = json.loads(path.read_bytes())
        del manifest["version"]
        path.write_text(json.dumps(manifest))

    def _keep_resetting(self) -> None:
        for _ in range(_RESETS_TO_LOCK):
            self._table.reset()

    def _restart_with_key(self) -> None:
        self._with_power_off(partial(self._table.turn_key, True))()
        self._table.turn_key(False)

    def _fill_journal(self, reserves: float) -> None:
        """As weeks with no host would leave it. The table would take minutes to write as much."""
        table = self._table
        stored = Stored(table.folder)
        reserve = Reserve(stored.ledger.game, table.table.hardware_settings.shaker != "none")
        stored.fill(int(reserves * reserve.wagers))
        table.folder.fram.write_bytes(stored.cells)
        table.refit_fram()
        table.plug_host(False)

    def _stick_sensor(self) -> None:
        file = self._table.table
        wagers = Stored(self._table.folder).ledger.game.wagers
        free = [
            (spot + 1, posted.name)
            for posted, wager in zip(file.wagers, wagers, strict=True)
            for spot in range(file.spots)
            if not wager.stakes[spot]
        ]
        if not free:
            raise Impossible("every sensor has a wager on it")
        self._stuck_sensors.append(free[-1])
        table, was_plugged = self._table, self._table.host_plugged
        # A date that a host set between the skipped time and a restart would be a step back.
        table.plug_host(False)
        # A running table would take it for a chip put down, and make a wager of it.
        self._with_power_off(partial(table.set_sensor, *free[-1], True))()
        table.hurry(_STUCK_SENSOR_MS)
        table.power_cycle()
        table.plug_host(was_plugged)

    def _clean_sensors(self) -> None:
        while self._stuck_sensors:
            self._table.set_sensor(*self._stuck_sensors.pop(), False)

    def _deploy_other_terms(self) -> None:
        if Stored(self._table.folder).ledger.is_clear():
            raise Impossible("a new setup waits only while money is at stake: place a wager first")
        file = self._table.table
        terms = file.supervisor.model_copy(
            update={"tax_odds": file.supervisor.tax_odds % 10_000 + 1}
        )
        self._deploy(dataclasses.replace(file, supervisor=terms))
