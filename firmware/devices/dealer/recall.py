"""The last ten games on the dealer's display."""

from firmware import const
from firmware.board.us2066 import COLUMNS
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.devices.dealer.panel import ENTER, Panel, Screen
from firmware.journal.reading import records_between
from firmware.language.wording import summary
from firmware.money import dollars
from firmware.outcomes import REFUND, REVERSAL, Outcome

_ROWS = const(2)


class RecallScreen(Screen):
    """7 goes back a game, and ENTER turns the page."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._games = panel.table.ledger.recall.games()
        self._game = -1
        self._title = "No games yet"
        self._outcomes: list[Outcome] = []
        self._first_row = 0
        self.press("7")

    def lines(self) -> list[str]:
        page = self._outcomes[self._first_row : self._first_row + _ROWS]
        rows = [self._row(outcome) for outcome in page] + ["", ""]
        more = "#=more " if len(self._outcomes) > _ROWS else ""
        return [self._title, rows[0], rows[1], f"7=older {more}*=out"]

    def press(self, button: str) -> None:
        if button == ENTER:
            self._first_row += _ROWS
            if self._first_row >= len(self._outcomes):
                self._first_row = 0
        elif button == "7" and self._games:
            self._game = (self._game + 1) % len(self._games)
            self._load()

    def _load(self) -> None:
        table = self.panel.table
        game = table.ledger.game
        first_number, first_position, number, position = self._games[self._game]
        if not game.settles_piecemeal:
            first_number, first_position = number, position
        ending = "is on the host"
        self._outcomes = []
        self._first_row = 0
        for _, record in records_between(table.journal, first_number, first_position, number):
            ending = summary(game, record)
            self._outcomes += record.outcomes
        self._title = f"-{self._game + 1} {ending}"

    def _row(self, outcome: Outcome) -> str:
        type_, slot, _, stake, returned, _ = outcome
        label = self.panel.table.ledger.game.wagers[slot >> SPOT_BITS].label
        where = f"{(slot & SPOT_MASK) + 1} {label}"
        if type_ == REFUND:
            word, amount = "back ", dollars(stake)
        else:
            word = "void " if type_ == REVERSAL else ""
            amount = ("+" if returned >= stake else "") + dollars(returned - stake)
        # An amount that ran off the display would read as a smaller one.
        row = f"{where} {word}{amount}"
        if len(row) > COLUMNS:
            row = row.replace(".00", "")
        return row if len(row) <= COLUMNS else row.replace(word, "")
