"""A playing table: its parts, and one pass over them."""

from firmware import commands, faults, language
from firmware.board import Board
from firmware.dealer.panel import Panel
from firmware.housekeeping import Housekeeping
from firmware.inputs.bet_sensors import BetSensors
from firmware.inputs.keypad import Keypad
from firmware.inputs.sensor_scan import SensorScan, chips_per_wager
from firmware.inputs.stuck_sensors import StuckSensors
from firmware.inputs.switches import Switches
from firmware.ledger.ledger import FAULTS
from firmware.link.console import Console
from firmware.link.diagnostics import Diagnostics
from firmware.link.feed import Feed
from firmware.link.host_link import HostLink
from firmware.link.port import Port
from firmware.loading import load_module
from firmware.mac import Mac
from firmware.outputs.display import Display
from firmware.outputs.lamps import Strips
from firmware.outputs.markers import Markers
from firmware.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Controller:
    def __init__(self, board: Board, table: Table, hardware: "dict[str, Any]", key: Mac) -> None:
        self.table = table
        game = table.ledger.game
        clock = table.clock
        wagers = len(game.wagers)

        chain = board.sensor_chain(wagers * chips_per_wager(game.spots))
        scan = SensorScan(chain, clock, wagers, game.spots, hardware["debounce_ms"])
        pixels = board.strips(hardware["strips"], hardware["led_timing"])
        strips = Strips(pixels, hardware["led_budget_ma"], hardware["led_brightness"])
        self.markers = Markers(table, scan, strips, hardware["lamps"])

        usb = Port(board.usb)
        self._console = usb.console = Console(usb, Diagnostics(table, scan, self.markers).answer)
        self._feed = Feed(table, self._console)
        self._link_shares_usb = hardware["link"] == "usb"
        link_port = usb if self._link_shares_usb else Port(board.link_uart(hardware["baud"]))
        self._link = link_port.link = HostLink(link_port, key, table.journal, clock, self)
        self._ports = [usb] if self._link_shares_usb else [usb, link_port]
        self._console.announce(
            iter(["", f"Lammer, table {table.ledger.config['table']}. Try help."])
        )

        self._switches = Switches(table, board.key_switch, board.door)
        self.sensors = BetSensors(table, scan)
        self._stuck_sensors = StuckSensors(table, scan)
        self._keypad = Keypad(table, board.keypad)
        self._display = Display(board.display)
        home = load_module("firmware.dealer." + game.family).HOME
        self._panel = Panel(
            table,
            self._keypad,
            self._display,
            lambda panel: home(panel, scan, hardware["die_timeout_ms"]),
        )
        self._housekeeping = Housekeeping(table)
        self._second = -1

    def step(self) -> bool:
        """One pass, which never waits. Returns whether there may be more to do at once."""
        self.table.clock.tick()
        self._switches.poll()
        self.sensors.poll()
        busy = self._panel.poll()
        for port in self._ports:
            busy |= port.receive()

        # What was just accepted is durable by now. The lamps come first, as players watch them.
        self.markers.update()
        self._panel.draw()
        busy |= self._display.send_row()
        self._link.push()
        if self._link.streaming and self._link_shares_usb:
            self._feed.skip()
        self._feed.poll()
        busy |= self._console.print_next()
        for port in self._ports:
            busy |= port.send()

        self._housekeeping.poll()
        if self._second != self.table.clock.seconds:
            self._each_second()
        return busy

    def execute(self, line: bytes) -> str | None:
        return language.execute(self.table, line, commands.HOST)

    def condition(self) -> "dict[str, Any]":
        ledger = self.table.ledger
        return {"program": ledger.program, "faults": ledger.status[FAULTS], "locked": None}

    def meters(self) -> dict[str, list[int]] | None:
        return self.table.ledger.meters.readings()

    def _each_second(self) -> None:
        self._second = self.table.clock.seconds
        self._keypad.each_second()
        self._stuck_sensors.each_second()
        self._display.each_second()
        self.table.set_fault(faults.DISPLAY_MISSING, not self._display.working)
        self._housekeeping.each_second()
