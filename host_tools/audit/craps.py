"""Turns a craps table's records into commands to the host's rules."""

from collections.abc import Callable

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.places import Place
from host_tools.rules import Config, CrapsTable, Outcome, Refusal


class CrapsGame:
    seat_by_seat = False

    def __init__(self, config: Config, place_of: Callable[[int], Place]) -> None:
        self._table = CrapsTable(config)
        self._place_of = place_of

    def any_live(self) -> bool:
        return bool(self._table.wagers)

    def stake_at(self, place: Place) -> int:
        return self._table.wagers[place].stake if place in self._table.wagers else 0

    def play(self, record: Record, key_on: bool) -> list[Outcome]:
        match record.kind:
            case commands.BET:
                slot, stake = record.fields
                return self._table.bet(*self._place_of(slot), stake)
            case commands.CLOSE:
                return self._table.close()
            case commands.ROLL:
                return self._table.roll(*record.fields)
            case commands.NO_ROLL:
                return self._table.no_roll()
            case commands.VOID:
                return self._table.void()
        raise Refusal("craps has no such command")
