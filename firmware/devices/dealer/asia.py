"""The dealer's home screen at an Asia Poker table. It leads through the seats in order."""

from firmware import commands, const
from firmware.cards import BONUS_CLASSES, DEALER, hand_text
from firmware.devices.dealer.cards import CardEntry
from firmware.devices.dealer.forms import Choice, Confirm, Entry, Refused
from firmware.devices.dealer.home import Home
from firmware.devices.dealer.panel import ENTER
from firmware.games.asia.round import DECLARED_WIN, HAS_HAND
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.games.asia.game import AsiaPoker

# In the order of BONUS_CLASSES, short enough for two to a line.
_CLASS_LABELS = (
    "none", "straight", "trips", "flush", "full hs", "9-high",
    "quads", "SF jkr", "SF nat", "royal", "5 aces", "8888+3",
)  # fmt: skip
_CLASSES_A_PAGE = const(5)


class AsiaHome(Home):
    void_question = "Void the last round?"

    @property
    def _game(self) -> "AsiaPoker":
        return self.table.ledger.game  # type: ignore[return-value]

    def takes_dice(self) -> bool:
        return self._game.round.start() < 0

    def prompt(self) -> list[str]:
        game = self._game
        if self.takes_dice():
            return ["8=shake, B=draw" if self.shaker else "Key 3 dice, B=draw", "A=close  C=stake"]
        seat = game.next_seat()
        if not seat:
            return [self._declared_results(), "#=settle 8=redo seat"]
        return [f"SEAT {seat}: 1=win 2=lose", "3=cards 0=surrender"]

    def lower_lines(self) -> list[str]:
        # During a round the digits are results, so a payout that waits must not hide their prompt.
        return super().lower_lines() if self.takes_dice() else self.prompt()

    def notice(self) -> str:
        is_hidden = not self.takes_dice() and self.table.ledger.payouts.any_waiting()
        return "Chips due at the end" if is_hidden else super().notice()

    def press_other(self, button: str) -> None:
        panel = self.panel
        if self.takes_dice():
            if button == "B":
                panel.execute("draw")
            elif button == "0" and self._game.betting_closed():
                self._ask_misdeal()
            else:
                super().press_other(button)
        elif button in "123" and self._game.next_seat():
            self._take_result(self._game.next_seat(), int(button) - 1)
        elif button == ENTER:
            panel.submit(commands.SETTLE)
        elif button == "0":
            panel.open(Entry(panel, "Surrender", "Seat ", self._confirm_surrender))
        elif button == "8":
            panel.open(Entry(panel, "Redo (dealer is 0)", "Seat ", self._redo))
        elif button == "B":
            self._ask_misdeal()
        elif button == "D":
            panel.tell("Chips move after the round")
        else:
            super().press_other(button)

    def _declared_results(self) -> str:
        """Such as "1W 2L* 5W", where a star is a bonus that pays."""
        game = self._game
        results = []
        for seat in range(1, game.spots + 1):
            if game.is_playing(seat):
                won = game.round.has(DECLARED_WIN, seat)
                result = "C" if game.round.is_proved(seat) else "W" if won else "L"
                pays = game.has_bonus(seat) and game.referee.bonus_class(seat)
                results.append(f"{seat}{result}{'*' if pays else ' '}")
        return "".join(results)

    def _ask_misdeal(self) -> None:
        panel = self.panel
        question = ["Misdeal: refund", "every wager still up"]
        panel.open(Confirm(panel, question, lambda: panel.submit(commands.MISDEAL)))

    def _confirm_surrender(self, seat: str) -> None:
        panel = self.panel
        question = [f"Seat {seat} surrenders?"]
        panel.open(Confirm(panel, question, lambda: panel.execute("surrender " + seat)))

    def _redo(self, text: str) -> None:
        seat = int(text) if text.isdigit() else -1
        if seat == DEALER:
            self._ask_cards(DEALER, -1)
        elif self._game.is_playing(seat):
            options = ["win", "lose", "cards"]
            choice = Choice(
                self.panel, f"Seat {seat}", options, lambda at: self._take_result(seat, at)
            )
            self.panel.open(choice)
        else:
            self.panel.open(Refused(self.panel, Refusal("empty-seat").words))

    def _take_result(self, seat: int, option: int) -> None:
        """`option` is 0 for a win, 1 for a loss, and 2 to key the cards."""
        game = self._game
        won = int(option == 0)
        if option == 2:
            self._ask_cards(seat, -1)
        elif not game.has_bonus(seat):
            self.panel.submit(commands.DECLARE, seat, won, 0)
        elif game.round.has(HAS_HAND, seat):
            self.panel.submit(commands.DECLARE, seat, won, game.referee.bonus_class(seat))
        else:
            self._ask_class(seat, won, 0)

    def _ask_class(self, seat: int, won: int, first: int) -> None:
        panel = self.panel
        labels = list(_CLASS_LABELS[first : first + _CLASSES_A_PAGE])

        def chosen(index: int) -> None:
            if index == _CLASSES_A_PAGE:
                self._ask_class(seat, won, first + index)
            elif first + index > self._game.referee.declare_up_to:
                self._ask_cards(seat, won, first + index)
            else:
                panel.submit(commands.DECLARE, seat, won, first + index)

        more = ["higher"] if first + _CLASSES_A_PAGE < len(BONUS_CLASSES) else []
        panel.open(Choice(panel, f"Seat {seat} bonus", labels + more, chosen))

    def _ask_cards(self, seat: int, won: int, bonus_class: int = 0) -> None:
        """With `won` of -1, the dealer's cards decide; otherwise the cards back a declaration."""
        panel = self.panel

        def entered(cards: list[int]) -> None:
            # After a refusal the cards stay on the screen, to be put right.
            if not panel.execute(f"hand {seat or 'dealer'} {hand_text(cards)}"):
                return
            panel.go_home()
            if won >= 0:
                panel.submit(commands.DECLARE, seat, won, bonus_class)
            elif not self._game.round.has(HAS_HAND, DEALER):
                self._ask_cards(DEALER, -1)

        panel.open(CardEntry(panel, f"Seat {seat}" if seat else "Dealer", entered))
