"""The supervisor's key and the cabinet door."""

from firmware import const
from firmware.devices.sensors.debounce import Debouncer
from firmware.table.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import Pin

_DEBOUNCE_MS = const(20)
_KEY_ON = const(1)
_DOOR_OPEN = const(2)


class Switches:
    """Wired so that a cut wire is the safe reading: key off, door open."""

    def __init__(self, table: Table, key_switch: "Pin", door: "Pin") -> None:
        self._table = table
        self._key_switch = key_switch
        self._door = door
        self._debouncer = Debouncer(table.clock, 2, _DEBOUNCE_MS, self._sample())
        self.poll()

    def poll(self) -> None:
        self._debouncer.update(self._sample())
        stable = self._debouncer.stable
        self._table.set_switches(stable & _KEY_ON != 0, stable & _DOOR_OPEN != 0)

    def _sample(self) -> int:
        return (0 if self._key_switch() else _KEY_ON) | (_DOOR_OPEN if self._door() else 0)
