"""The home screen, and the buttons that mean the same in every game."""

from firmware import commands, const, faults
from firmware.board.us2066 import COLUMNS
from firmware.devices.dealer.dice_entry import FACES, DiceEntry
from firmware.devices.dealer.display import wrap
from firmware.devices.dealer.forms import STAKE, Confirm, Entry
from firmware.devices.dealer.panel import ENTER, Panel, Screen
from firmware.devices.dealer.payout_step import PayoutStep
from firmware.devices.dealer.recall import RecallScreen
from firmware.devices.dealer.spot_menu import spot_menu
from firmware.devices.dealer.table_menu import TableMenu
from firmware.devices.sensors.scan import SensorScan
from firmware.games.wager import LIVE
from firmware.ledger import throw
from firmware.ledger.ledger import FAULTS
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.devices.shaker.shaker import Shaker


class Home(Screen):
    """A game's own home screen adds its buttons and its prompt."""

    void_question: str

    def __init__(
        self, panel: Panel, scan: SensorScan, hardware: "dict[str, Any]", shaker: "Shaker | None"
    ) -> None:
        super().__init__(panel)
        self.table = panel.table
        self._scan = scan
        self.shaker = shaker
        self._shown_changes = -1
        self._payouts = PayoutStep(panel)
        self._dice = DiceEntry(panel, hardware["die_timeout_ms"])

    def takes_dice(self) -> bool:
        return True

    def prompt(self) -> list[str]:
        """The bottom two lines while no payout waits."""
        raise NotImplementedError

    def lower_lines(self) -> list[str]:
        return self._payouts.lines() or self.prompt()

    def cancel(self) -> None:
        self._dice.cancel(commands.BY_THE_DEALER)

    def forget(self) -> None:
        self._dice.forget()

    def poll(self) -> None:
        self._dice.poll()
        changes = self._scan.changes + (self.shaker.changes if self.shaker else 0)
        if self._shown_changes != changes:
            self._shown_changes = changes
            self.panel.redraw()

    def lines(self) -> list[str]:
        ledger = self.table.ledger
        bar = ledger.shift.bars_play()
        corner = "CLOSED" if bar or ledger.betting_closed() else "BETS"
        tag, notice = self._alert()
        if bar:
            lower = ["NO DEALER" if bar == "no-dealer" else "TABLE CLOSED", "C D #=table menu"]
        else:
            lower = self._throw_lines() or self.lower_lines()
        if len(lower) > 2:
            corner = tag or corner
        else:
            lower = [notice or self.notice()] + lower
        return [f"{ledger.game.headline():<14}{corner:>6}"] + lower

    def press(self, button: str) -> None:
        dice = self._dice
        if dice.faces and button in "ABC":
            dice.faces = []
        bar = self.table.ledger.shift.bars_play()
        if bar and button != STAKE:
            self.panel.accepted(Refusal(bar), "C D #=table menu")
        elif button == STAKE:
            entry = Entry(self.panel, "Stake or credits", "Spot ", self._open_menu)
            entry.hint = "D#=table "
            self.panel.open(entry)
        elif dice.faces or (button in FACES and self.takes_dice()):
            dice.press(button)
        else:
            self.press_other(button)

    def press_other(self, button: str) -> None:
        """Any button that is not a die."""
        panel = self.panel
        if button == "A":
            panel.submit(commands.CLOSE)
        elif button == "D":
            self._payouts.done()
        elif button == "8" and self.shaker:
            panel.accepted(self.shaker.press())
        elif button == ENTER and self.shaker and self.table.ledger.throw.state() == throw.READ:
            panel.accepted(self.shaker.confirm())
        elif button == ENTER:
            self._payouts.sweep()
        elif button == "0":
            panel.open(Entry(panel, "New set of dice", "Number ", self._name_dice))
        elif button == "7":
            panel.open(RecallScreen(panel))
        elif button == "9" and not self.table.is_supervised():
            panel.accepted(Refusal("no-approval" if self.table.key_on else "key-for-void"))
        elif button == "9":
            question = [self.void_question, self.table.ledger.game.headline()]
            panel.open(Confirm(panel, question, lambda: panel.submit(commands.VOID)))

    def _throw_lines(self) -> list[str]:
        lines = self._dice.lines() or (self.shaker.lines() if self.shaker else [])
        return lines[:1] + wrap(lines[1]) if lines and len(lines[1]) > COLUMNS else lines

    def _alert(self) -> tuple[str, str]:
        """What the dealer must know: in a word for when a payout needs the room, and in a line."""
        table = self.table
        if table.practice:
            return "PRACT.", "PRACTICE: NO MONEY"
        if table.door_open:
            return "DOOR", "DOOR OPEN: NO PLAY"
        if active := faults.titles(table.ledger.status[FAULTS]):
            return active[0].split()[0], active[0]
        if debtor := table.ledger.credits.first_debtor():
            return "DEBT", f"DEBT AT SPOT {debtor}"
        late_chip = self._late_chip()
        return "NO BET" if late_chip else "", late_chip

    def notice(self) -> str:
        """The second line, while there is no alert."""
        count = self.table.ledger.game.live_count()
        return f"{count} wager{'' if count == 1 else 's'}{'   KEY ON' if self.table.key_on else ''}"

    def _late_chip(self) -> str:
        ledger = self.table.ledger
        for index, wager in enumerate(ledger.game.wagers):
            known = wager.sets[LIVE] | ledger.payouts.waiting_spots(index)
            stray = self._scan.present[index] & ~known & self.panel.spots
            if stray:
                spot = min(spot for spot in range(wager.spots) if stray >> spot & 1)
                return f"NO BET: SPOT {spot + 1} {wager.label}"
        return ""

    def _open_menu(self, spot: str) -> None:
        if spot == "D":
            TableMenu(self.panel).open()
        else:
            spot_menu(self.panel, spot)

    def _name_dice(self, number: str) -> None:
        self.panel.execute("dice-set " + number)
