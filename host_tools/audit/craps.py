"""Turns a craps table's records into commands to the host's rules."""

from collections.abc import Callable

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.places import Place
from host_tools.rules import Config, CrapsTable, Outcome, Refusal


class CrapsGame:
    seat_by_seat = False

    def __init__(self, config: Config, place_of: Callable[[int], Place]) -> None:
        self.table = CrapsTable(config)
        self._place_of = place_of

    def any_live(self) -> bool:
        return bool(self.table.wagers)

    def stake_at(self, place: Place) -> int:
        return self.table.wagers[place].stake if place in self.table.wagers else 0

    def play(self, record: Record, key_on: bool) -> list[Outcome]:
        match record.kind:
            case commands.BET:
                return self.table.bet(*self._place_of(record.slot), record.stake)
            case commands.CLOSE:
                return self.table.close()
            case commands.ROLL:
                return self.table.roll(record.first, record.second)
            case commands.NO_ROLL:
                return self.table.no_roll()
            case commands.VOID:
                return self.table.void()
        raise Refusal("craps has no such command")
