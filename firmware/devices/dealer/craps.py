"""The dealer's home screen at a craps table."""

from firmware import commands
from firmware.devices.dealer.home import Home


class CrapsHome(Home):
    void_question = "Void the last roll?"

    def prompt(self) -> list[str]:
        if self.table.ledger.game.betting_closed():
            return ["8=shake, or key dice" if self.shaker else "Key the dice", "B=no roll"]
        return ["A=close  C=stake", "8=shake  7=recall" if self.shaker else "7=recall"]

    def press_other(self, button: str) -> None:
        if button == "B":
            self.panel.submit(commands.NO_ROLL)
        else:
            super().press_other(button)
