"""The dice, keyed one by one. The first shuts betting, since the result is then partly known."""

from firmware import commands
from firmware.board.clock import Timer
from firmware.devices.dealer.forms import Refused
from firmware.devices.dealer.panel import ENTER, Panel

FACES = "123456"


class DiceEntry:
    def __init__(self, panel: Panel, timeout_ms: int) -> None:
        self.faces: list[int] = []
        self._panel = panel
        self._table = panel.table
        self._period = 0
        self._timeout_ms = timeout_ms
        self._lone_press = Timer(panel.table.clock)

    def lines(self) -> list[str]:
        """Two lines while dice are being keyed, or none."""
        if self.faces:
            keyed = [str(face) for face in self.faces] + ["_"] * self._dice_left()
            return ["DICE " + "-".join(keyed), "Next die, or *"]
        if self._table.ledger.throw.is_being_keyed():
            return ["Key all the dice", "*=no throw: reopen"]
        return []

    def poll(self) -> None:
        if self._lone_press.fired():
            if self.faces:
                self._panel.tell("Too few dice. Key them all again.")
            self.cancel(commands.TIMED_OUT)

    def press(self, button: str) -> None:
        """The first button is a face. Any may follow."""
        table = self._table
        self._lone_press.start(self._timeout_ms)
        if not self.faces:
            self._shut_betting(int(button))
            self._period = table.period
        if button not in FACES:
            # ENTER here most likely ends the spot of a stake whose first button was missed.
            self._refuse(f"{button} is not a die", -1 if button == ENTER else self._dice_left() - 1)
        elif self._period != table.period:
            self._refuse("play has moved on: look at the top line", self._dice_left() - 1)
        else:
            self.faces.append(int(button))
            if not self._dice_left():
                self._submit()

    def forget(self) -> None:
        """Betting stays shut."""
        self.faces = []
        self._lone_press.stop()

    def cancel(self, cause: int) -> None:
        self.forget()
        self._panel.redraw()
        if self._table.ledger.throw.is_being_keyed():
            self._panel.ask(commands.CANCEL, cause)

    def _dice_left(self) -> int:
        return self._table.ledger.game.dice - len(self.faces)

    def _shut_betting(self, face: int) -> None:
        # A journal too full for this still has room to close on the wagers that stand.
        if not self._table.ledger.betting_closed() and self._panel.ask(commands.FIRST_DIE, face):
            self._panel.ask(commands.CLOSE)

    def _submit(self) -> None:
        faces, self.faces = self.faces, []
        refusal = self._panel.ask(self._table.ledger.game.throw_kind, *faces)
        self._panel.accepted(refusal)
        if refusal and refusal.code == "counted-already":
            self.cancel(commands.COUNTED_ALREADY)

    def _refuse(self, reason: str, presses_left: int) -> None:
        self.faces = []
        if presses_left:
            self._panel.open(Refused(self._panel, reason, presses_left))
        else:
            self._panel.tell("NO: " + reason)
