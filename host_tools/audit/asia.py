"""Turns an Asia Poker table's records into commands to the host's rules."""

from collections.abc import Callable

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.places import Place
from host_tools.rules import AsiaTable, Config, Outcome, Refusal


class AsiaGame:
    seat_by_seat = True

    def __init__(self, config: Config, place_of: Callable[[int], Place]) -> None:
        self._table = AsiaTable(config)
        self._place_of = place_of

    def any_live(self) -> bool:
        return bool(self._table.wagers)

    def stake_at(self, place: Place) -> int:
        return self._table.wagers.get(place, 0)

    def play(self, record: Record, key_on: bool) -> list[Outcome]:
        table = self._table
        match record.kind, record.fields:
            case commands.BET, [slot, stake]:
                return table.bet(*self._place_of(slot), stake)
            case commands.CLOSE | commands.NO_ROLL, _:
                is_a_throw = record.kind == commands.NO_ROLL or record.source == commands.SHAKER
                if is_a_throw and table.start is not None:
                    raise Refusal("the round has its start, so no dice are to be thrown")
                return table.close()
            case commands.SHAKE, dice:
                return table.shake(*dice)
            case commands.DRAW, [number]:
                return table.draw(number)
            case commands.HAND, [seat, *cards]:
                return table.hand(seat, cards)
            case commands.DECLARE, [seat, 0 | 1 as won, bonus_level]:
                return table.declare(seat, bool(won), bonus_level, key_on)
            case commands.SURRENDER, [seat]:
                return table.surrender(seat)
            case commands.SETTLE, _:
                return table.settle()
            case commands.MISDEAL, _:
                return table.misdeal()
            case commands.VOID, _:
                return table.void()
        raise Refusal("Asia Poker has no such command")
