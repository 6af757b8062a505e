"""The dealer's home screen at a craps table."""

from firmware import commands
from firmware.dealer.home import Home


class CrapsHome(Home):
    dice = 2
    void_question = "Void the last roll?"

    def throw(self, faces: list[int]) -> None:
        self.panel.submit(commands.ROLL, *faces)

    def prompt(self) -> list[str]:
        if self.table.ledger.game.betting_closed():
            return ["Key the dice", "B=no roll"]
        return ["A=close  C=stake", "7=recall"]

    def press_other(self, key: str) -> None:
        if key == "B":
            self.panel.submit(commands.NO_ROLL)
        else:
            super().press_other(key)


HOME = CrapsHome
