"""The home screen, and the keys that mean the same in every game."""

from firmware import commands, const, faults
from firmware.clock import Timer
from firmware.dealer.panel import Panel
from firmware.dealer.payout_step import PayoutStep
from firmware.dealer.recall import RecallScreen
from firmware.dealer.screens import ENTER, Confirm, Entry, Screen
from firmware.dealer.spot_menu import spot_menu
from firmware.drivers.us2066 import COLUMNS
from firmware.games.wager import LIVE
from firmware.inputs.sensor_scan import SensorScan
from firmware.ledger.ledger import FAULTS
from firmware.outputs.display import wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.dice.shaker import Shaker


class Home(Screen):
    """A game's own home screen adds its keys and its prompt."""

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
        self._faces: list[int] = []
        self._die_timeout_ms: int = hardware["die_timeout_ms"]
        self._lone_press = Timer(panel.table.clock)

    def takes_dice(self) -> bool:
        return True

    def prompt(self) -> list[str]:
        """The bottom two lines while no payout waits."""
        raise NotImplementedError

    def lower_lines(self) -> list[str]:
        return self._payouts.lines() or self.prompt()

    def reset(self) -> None:
        self._faces = []
        self._lone_press.stop()

    def poll(self) -> None:
        self._payouts.poll()
        if self._lone_press.fired():
            self.reset()
            self.panel.tell("Too few dice. Key them all again.")
        changes = self._scan.changes + (self.shaker.changes if self.shaker else 0)
        if self._shown_changes != changes:
            self._shown_changes = changes
            self.panel.redraw()

    def lines(self) -> list[str]:
        game = self.table.ledger.game
        betting = "CLOSED" if game.betting_closed() else "BETS"
        top = [f"{game.headline():<14}{betting:>6}", self._notice()]
        if self._faces:
            keyed = [str(face) for face in self._faces] + ["_"] * (
                self.table.ledger.game.dice - len(self._faces)
            )
            return top + ["DICE " + "-".join(keyed), "Next die, or *"]
        throw = self.shaker.lines() if self.shaker else None
        if throw and len(throw[1]) > COLUMNS:
            return top[:1] + throw[:1] + wrap(throw[1])
        return top + (throw or self.lower_lines())

    def press(self, key: str) -> None:
        faces = self._faces
        self.reset()
        if key not in "123456" or not self.takes_dice():
            # Between two dice, any other key but these only cancels them.
            if not faces or key in "AB":
                self.press_other(key)
        elif len(faces) + 1 == self.table.ledger.game.dice:
            self.panel.submit(self.table.ledger.game.throw_kind, *(faces + [int(key)]))
        else:
            self._faces = faces + [int(key)]
            self._lone_press.start(self._die_timeout_ms)

    def press_other(self, key: str) -> None:
        """Any key that is not a die."""
        panel = self.panel
        if key == "A":
            panel.submit(commands.CLOSE)
        elif key == "C":
            panel.open(
                Entry(panel, "Stake or credits", "Spot ", lambda spot: spot_menu(panel, spot))
            )
        elif key == "D":
            self._payouts.done()
        elif key == "8" and self.shaker:
            panel.accepted(self.shaker.press())
        elif key == ENTER and self.shaker:
            panel.accepted(self.shaker.confirm())
        elif key == "0":
            panel.open(Entry(panel, "New set of dice", "Number ", self._name_dice))
        elif key == "7":
            panel.open(RecallScreen(panel))
        elif key == "9" and not self.table.key_on:
            panel.tell("NO: void needs the supervisor's key")
        elif key == "9":
            question = [self.void_question, self.table.ledger.game.headline()]
            panel.open(Confirm(panel, question, lambda: panel.submit(commands.VOID)))

    def _notice(self) -> str:
        table = self.table
        if table.practice:
            return "PRACTICE: NO MONEY"
        if table.door_open:
            return "DOOR OPEN: NO PLAY"
        active = faults.titles(table.ledger.status[FAULTS])
        return active[0] if active else self._debt() or self._late_chip() or self._wager_count()

    def _debt(self) -> str:
        debtor = self.table.ledger.credits.first_debtor()
        return f"DEBT AT SPOT {debtor}" if debtor else ""

    def _wager_count(self) -> str:
        count = self.table.ledger.game.live_count()
        return f"{count} wager{'' if count == 1 else 's'}{'   KEY ON' if self.table.key_on else ''}"

    def _late_chip(self) -> str:
        ledger = self.table.ledger
        for index, wager in enumerate(ledger.game.wagers):
            known = wager.sets[LIVE] | ledger.payouts.lost[index] | ledger.payouts.due[index]
            stray = self._scan.present[index] & ~known
            if stray:
                spot = min(spot for spot in range(wager.spots) if stray >> spot & 1)
                return f"NO BET: SPOT {spot + 1} {wager.label}"
        return ""

    def _name_dice(self, number: str) -> None:
        self.panel.execute("dice-set " + number)
