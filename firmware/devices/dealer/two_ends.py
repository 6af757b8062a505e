"""A craps table with a panel at each end. Each serves its own spots, and one takes the dice."""

from firmware import const
from firmware.devices.dealer.craps import CrapsHome
from firmware.devices.dealer.panel import Panel
from firmware.games.blocks import count_bits
from firmware.games.wager import LIVE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_PANEL_FAULTS = ("F14", "F15", "F16")
_FOR_THE_DICE = const("0123456B8")


class EndHome(CrapsHome):
    def lower_lines(self) -> list[str]:
        payouts = self.table.ledger.payouts
        mine = self.panel.spots
        if any(due & mine for due in payouts.due) and payouts.losers() and not payouts.losers(mine):
            return ["Wait: the other end", "takes its losers"]
        return super().lower_lines()

    def prompt(self) -> list[str]:
        if self.panel.has_dice:
            return super().prompt()
        if not self.panel.spots:
            return ["This panel is out:", "use the other one"]
        is_closed = self.table.ledger.betting_closed()
        return ["Dice: the other end" if is_closed else "A=close  C=stake", "7=recall"]

    def notice(self) -> str:
        wagers = self.table.ledger.game.wagers
        count = sum(count_bits(wager.sets[LIVE] & self.panel.spots) for wager in wagers)
        return f"{count} this end{'  KEY ON' if self.table.key_on else ''}"

    def press(self, button: str) -> None:
        if self.panel.has_dice or button not in _FOR_THE_DICE + "#":
            super().press(button)
        elif button == "#":
            self._payouts.sweep()  # and never the camera's read, which this end is not shown
        else:
            self.panel.tell("NO: the other end has the dice")

    def cancel(self) -> None:
        if self.panel.has_dice:
            super().cancel()

    def _alert(self) -> tuple[str, str]:
        tag, line = super()._alert()
        is_the_others = self.panel.spots == -1 and tag in _PANEL_FAULTS
        return tag, tag + " AT THE OTHER END" if is_the_others else line

    def _throw_lines(self) -> list[str]:
        return super()._throw_lines() if self.panel.has_dice else []


class TwoEnds:
    """While only one panel works, it serves the whole table."""

    def __init__(self, homes: "list[Any]", hardware: "dict[str, Any]") -> None:
        self._homes: list[EndHome] = homes
        first_end = (1 << hardware["second_panel_from"] - 1) - 1
        self._spots = (first_end, ~first_end)
        self._dice_end = hardware.get("dice_panel", 1) - 1
        self.each_second()

    def each_second(self) -> None:
        working = [_works(home.panel) for home in self._homes]
        shares = working[0] == working[1]
        for end, home in enumerate(self._homes):
            spots = self._spots[end] if shares else -1 if working[end] else 0
            has_dice = end == self._dice_end if shares else working[end]
            if home.panel.has_dice and not has_dice:
                home.forget()
            if (spots, has_dice) != (home.panel.spots, home.panel.has_dice):
                home.panel.spots, home.panel.has_dice = spots, has_dice
                home.panel.redraw()


def _works(panel: Panel) -> bool:
    return panel.keypad.working and panel.display.working and not panel.keypad.stuck()
