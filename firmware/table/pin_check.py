"""Lets a command through on its PIN, which goes no further than here."""

from firmware import commands, const
from firmware.commands import Command
from firmware.ledger.roster import Roster
from firmware.mac import Mac
from firmware.refusals import Refusal
from firmware.table.table import Table

_FREE_MISSES = const(2)
_FIRST_WAIT_SECONDS = const(30)
_MOST_DOUBLINGS = const(5)


class PinCheck:
    def __init__(self, table: Table, roster: Roster, key: Mac) -> None:
        self._table = table
        self._roster = roster
        self._mac = key.derive(b"pin")
        # A restart begins each wait again, so it gains nothing.
        self._missed_at: dict[int, int] = {}

    def attempt(self, command: Command, pin: str) -> Refusal | None:
        table, roster = self._table, self._roster
        code = table.forbids(command)
        if code and (code != "not-on-roster" or command.kind == commands.STAFF):
            return Refusal(code)
        digest = self._digest(command.staff, pin)
        if command.kind == commands.STAFF:
            roster.stage(digest)
            table.checkpoint()
            table.checkpoint()  # boot may fall back on either copy
            return table.attempt(command)
        # An unknown number is not recorded, as it may be a PIN keyed in the wrong place.
        number = 0 if code else command.staff
        if wait := self._seconds_to_wait(number):
            return Refusal("pin-wait", wait)
        if roster.knows(number, digest):
            return table.attempt(command)
        self._missed_at[number] = table.clock.seconds
        miss = Command().set(commands.WRONG_PIN, command.source, number)
        miss.by = command.by
        return table.attempt(miss) or Refusal("wrong-pin")

    def _seconds_to_wait(self, number: int) -> int:
        doublings = self._roster.misses(number) - _FREE_MISSES - 1
        if doublings < 0:
            return 0
        wait = _FIRST_WAIT_SECONDS << min(doublings, _MOST_DOUBLINGS)
        return max(self._missed_at.get(number, 0) + wait - self._table.clock.seconds, 0)

    def _digest(self, number: int, pin: str) -> int:
        """Thirty bits, which a cell holds."""
        return int.from_bytes(self._mac.of(f"{number} {pin}".encode())[:4], "big") >> 2
