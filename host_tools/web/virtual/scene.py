"""All that the page shows, kept fresh on a thread so that the server never waits for the table."""

import threading
from pathlib import Path
from typing import Any

from host_tools.errors import UserError
from host_tools.web.shift import limits_in
from host_tools.web.site import LiveTable
from host_tools.web.virtual.actions import act
from host_tools.web.virtual.guide import Setting, guide_to
from host_tools.web.virtual.plan import plan_of
from host_tools.web.virtual.records import read_ledger
from host_tools.web.virtual.table import VirtualTable

_LOOK_SECONDS = 0.06  # a blink's half lasts 0.25


class Scene:
    def __init__(self, table: VirtualTable, host: LiveTable, database: Path) -> None:
        self.version = 0
        self.state: dict[str, Any] = {}
        self._table = table
        self._host = host
        self._database = database
        self._ledger: dict[str, Any] = {"rows": [], "deal": {}}
        self._ledger_version = -1
        self._acting = threading.Lock()
        self._looking = threading.Lock()
        self._closing = threading.Event()
        self._refresh()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closing.set()
        self._watcher.join()

    @property
    def plan(self) -> dict[str, Any]:
        return plan_of(self._table.file, limits_in(self._host.view))

    def act(self, message: object, by: str) -> None:
        with self._acting:
            act(self._table, self._host, message, by)
        self._refresh()

    def _watch(self) -> None:
        while not self._closing.wait(_LOOK_SECONDS):
            self._refresh()

    def _refresh(self) -> None:
        state: dict[str, Any]
        with self._looking:
            try:
                table, host = self._table.look(), self._seen_by_host()
                table["guides"] = self._guides(table, host["deal"])
                state = {"table": table, "host": host, "trouble": None}
            except UserError as error:
                state = self.state | {"trouble": str(error)}
            if state != self.state:
                self.state = state
                self.version += 1

    def _guides(self, table: dict[str, Any], deal: dict[int, Any]) -> list[dict[str, Any]]:
        switches, view = table["switches"], self._host.view
        setting = Setting(
            powered=switches["power"],
            key_on=switches["key"],
            door_open=switches["door"],
            approved=bool(view and view["shift"]["supervisor"]),
            cards_in=[seat for seat, shown in deal.items() if "cards" in shown],
        )
        dice_panel = self._table.file.hardware_settings.dice_panel or 1
        return [
            guide_to(rows, setting._replace(has_dice=panel == dice_panel))._asdict()
            for panel, rows in enumerate(table["displays"], 1)
        ]

    def _seen_by_host(self) -> dict[str, Any]:
        host = self._host
        if (version := host.version) != self._ledger_version and host.key_id and host.config:
            self._ledger = read_ledger(self._database, host.key_id, host.config)
            self._ledger_version = version
        return {
            "connected": host.connected,
            "limits": limits_in(host.view),
            "alarms": host.alarms,
            "wagers": host.view["wagers"] if host.connected and host.view else [],
            "rows": self._ledger["rows"],
            "deal": self._ledger["deal"] if host.connected else {},
        }
