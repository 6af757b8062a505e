"""Turns a craps table's records into commands to the host's rules."""

from collections.abc import Callable

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.places import Place
from host_tools.rules import Config, CrapsTable, Outcome, Refusal
from host_tools.rules.craps.description import description_of
from host_tools.rules.craps.phase import Phase, Window
from host_tools.rules.craps.throw import Throw, throw_of


class CrapsGame:
    seat_by_seat = False

    def __init__(self, config: Config, place_of: Callable[[int], Place]) -> None:
        self.table = CrapsTable(config)
        self._place_of = place_of
        self._name: str = config["game"]
        wagers = [description_of(each) for each in config["wagers"]]
        self._of_the_hand = {at for at, each in enumerate(wagers) if each.ends == "seven-out"}
        self._follows_the_shooter = any(
            each.ends == "seven-out" or each.opens == Window.NEW_SHOOTER for each in wagers
        )
        self._last: Throw | None = None  # once a 7 has shown where the puck is

    @property
    def puck(self) -> tuple[Phase, bool] | None:
        return self.table.phase, self.table.betting_closed

    @puck.setter
    def puck(self, puck: tuple[Phase, bool] | None) -> None:
        self.table.phase, self.table.betting_closed = puck or (Phase(), False)

    def any_live(self) -> bool:
        return bool(self.table.wagers)

    def stake_at(self, place: Place) -> int:
        wager = self.table.wagers.get(place)
        return wager.stake if wager else 0

    def is_as_new(self) -> bool:
        return not self.table.wagers and self.table.phase == Phase()

    def is_new_after(self, record: Record) -> bool:
        """A seven-out: known by the point, or by settling a wager that a come-out 7 does not."""
        if record.kind in (commands.VOID, commands.SET_POINT):
            self._last = None
        if record.kind != commands.ROLL:
            return False
        throw = throw_of(self._name, self._last and self._last.point_after, *record.fields)
        if throw.total != 7:
            self._last = self._last and throw
            return False
        self._last = throw
        settled = {each.slot >> commands.SPOT_BITS for each in record.outcomes}
        is_seven_out = throw.is_seven_out or bool(self._of_the_hand & settled)
        return is_seven_out or not self._follows_the_shooter

    def play(self, record: Record, key_on: bool) -> list[Outcome]:
        match record.kind:
            case commands.BET:
                slot, stake = record.fields
                spot, wager = self._place_of(slot)
                return self.table.bet(spot, wager, stake)
            case commands.CLOSE:
                return self.table.close()
            case commands.ROLL:
                return self.table.roll(*record.fields)
            case commands.NO_ROLL:
                return self.table.no_roll()
            case commands.VOID:
                return self.table.void()
            case commands.REFUND:
                return self.table.refund(*self._place_of(record.slot))
            case commands.RESTAKE:
                return self.table.restake(*self._place_of(record.slot), record.stake)
            case commands.SET_POINT:
                return self.table.set_point(record.point or None)
        raise Refusal("craps has no such command")
