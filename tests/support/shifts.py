"""Tables with staff, and a script's events from one."""

from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.tables import CRAPS

SECTIONS = """
[staff]
required = true

[credits]
key_over = 1000

[limits.weekend]
hot-roller = { min = 10, max = 200 }
"""
STAFFED = CRAPS + SECTIONS
PINS = {11: "7305", 12: "06184", 91: "48172635", 92: "529617"}  # from 90 up, supervisors
ROSTER = [f"staff {n} {'supervisor' if n > 90 else 'dealer'} {pin}" for n, pin in PINS.items()]
SUPERVISOR_ON = ["sim key on", f"approve 91 {PINS[91]}"]
OPENING = [*ROSTER, *SUPERVISOR_ON, "open-table", "sim key off", f"sign-in 11 {PINS[11]}"]


class Script:
    def __init__(self, table, database=None):
        self.table = table
        self.database = database or Database(None, create=True)
        self.player = ScriptPlayer(table, self.database)
        self.events = []

    def play(self, *lines):
        """Returns the events. None may be a refusal."""
        events = [event for line in lines for event in self._events(line)]
        assert [event for event in events if event["type"] == "refused"] == []
        return events

    def refusal(self, line):
        """Its code, or None."""
        return next((e["code"] for e in self._events(line) if e["type"] == "refused"), None)

    def _events(self, line):
        events = list(self.player.play(line))
        self.events += events
        return events
