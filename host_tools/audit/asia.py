"""Turns an Asia Poker table's records into commands to the host's rules."""

from collections.abc import Callable

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.places import Place
from host_tools.rules import AsiaTable, Config, Outcome, Refusal
from host_tools.rules.craps.phase import Phase


class AsiaGame:
    seat_by_seat = True
    puck: tuple[Phase, bool] | None = None

    def __init__(self, config: Config, place_of: Callable[[int], Place]) -> None:
        self.table = AsiaTable(config)
        self._place_of = place_of

    def any_live(self) -> bool:
        return bool(self.table.wagers)

    def stake_at(self, place: Place) -> int:
        return self.table.wagers.get(place, 0)

    def is_as_new(self) -> bool:
        return True

    def is_new_after(self, record: Record) -> bool:
        return record.kind in (commands.SETTLE, commands.MISDEAL)

    def play(self, record: Record, key_on: bool) -> list[Outcome]:
        table = self.table
        match record.kind:
            case commands.BET:
                return table.bet(*self._place_of(record.slot), record.stake)
            case commands.CLOSE | commands.NO_ROLL:
                is_a_throw = record.kind == commands.NO_ROLL or record.source == commands.SHAKER
                if is_a_throw and table.start is not None:
                    raise Refusal("the round has its start, so no dice are to be thrown")
                return table.close()
            case commands.SHAKE:
                return table.shake(record.first, record.second, record.third)
            case commands.DRAW:
                return table.draw(record.number)
            case commands.HAND:
                return table.hand(record.seat, record.cards())
            case commands.DECLARE if record.won in (0, 1):
                return table.declare(record.seat, bool(record.won), record.bonus, key_on)
            case commands.SURRENDER:
                return table.surrender(record.seat)
            case commands.SETTLE:
                return table.settle()
            case commands.MISDEAL:
                return table.misdeal()
            case commands.VOID:
                return table.void()
            case commands.REFUND:
                return table.refund(*self._place_of(record.slot))
            case commands.RESTAKE:
                return table.restake(*self._place_of(record.slot), record.stake)
        raise Refusal("Asia Poker has no such command")
