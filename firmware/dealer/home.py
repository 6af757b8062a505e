"""The home screen, and the keys that mean the same in every game."""

from firmware import commands, faults
from firmware.dealer.panel import Panel
from firmware.dealer.payout_step import PayoutStep
from firmware.dealer.recall import RecallScreen
from firmware.dealer.screens import Choice, Confirm, Entry, Screen
from firmware.games.wager import LIVE
from firmware.inputs.sensor_scan import SensorScan
from firmware.ledger.ledger import FAULTS


class Home(Screen):
    """A game's own home screen adds its keys in `press`, and its `prompt`."""

    void_question = "Void the last roll?"

    def __init__(self, panel: Panel, scan: SensorScan) -> None:
        super().__init__(panel)
        self.table = panel.table
        self._scan = scan
        self._shown_changes = scan.changes
        self._payouts = PayoutStep(panel)

    def prompt(self) -> list[str]:
        """The bottom two lines while no payout waits."""
        raise NotImplementedError

    def poll(self) -> None:
        self._payouts.poll()
        if self._shown_changes != self._scan.changes:
            self._shown_changes = self._scan.changes
            self.panel.redraw()

    def lines(self) -> list[str]:
        game = self.table.ledger.game
        betting = "CLOSED" if game.betting_closed() else "BETS"
        top = [f"{game.headline():<14}{betting:>6}", self._notice()]
        return top + (self._payouts.lines() or self.prompt())

    def press(self, key: str) -> None:
        panel = self.panel
        if key == "A":
            panel.submit(commands.CLOSE)
        elif key == "C":
            panel.open(Entry(panel, "Set a stake", "Spot ", self._ask_wager))
        elif key == "D":
            self._payouts.done()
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
        return active[0] if active else self._late_chip() or self._wager_count()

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

    def _ask_wager(self, spot: str) -> None:
        panel = self.panel
        wagers = self.table.ledger.game.wagers

        def ask_amount(index: int) -> None:
            wager = wagers[index]
            bet = f"bet {spot} {wager.name} "
            title = f"Spot {spot} {wager.label}"
            panel.open(Entry(panel, title, "Stake $", lambda amount: panel.execute(bet + amount)))

        labels = [wager.label for wager in wagers]
        panel.open(Choice(panel, f"Spot {spot}: wager?", labels, ask_amount))
