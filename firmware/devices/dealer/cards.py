"""Keys seven cards, two presses each."""

from firmware import const
from firmware.cards import JOKER, RANKS, SUITS, card_name
from firmware.devices.dealer.panel import ENTER, Panel, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_RANK_BUTTONS = const("234567890ABC1")  # in the order of RANKS
_SUIT_BUTTONS = const("1234")
_JOKER_BUTTON = const("D")
_CARDS = const(7)


class CardEntry(Screen):
    """High hand, then medium, then low. ENTER takes back a card until all seven are there."""

    def __init__(self, panel: Panel, title: str, entered: "Callable[[list[int]], object]") -> None:
        super().__init__(panel)
        self._title = title
        self._entered = entered
        self._cards: list[int] = []
        self._rank = -1

    def lines(self) -> list[str]:
        names = [card_name(card) for card in self._cards]
        if self._rank >= 0:
            names.append(RANKS[self._rank] + "_")
        names += ["__"] * (_CARDS - len(names))
        rows = [
            f"{self._title:<9}" + " ".join(names[:4]),
            f"{' '.join(names[4:6]):>15} / {names[6]}",
        ]
        if self._rank >= 0:
            return rows + ["1=club  2=diamond", "3=heart 4=spade"]
        if len(self._cards) == _CARDS:
            return rows + ["B=erase", "#=enter  *=cancel"]
        return rows + ["1=A 0=T A=J B=Q C=K", "D=joker #=erase"]

    def press(self, button: str) -> None:
        cards = self._cards
        if len(cards) == _CARDS:
            if button == ENTER:
                self._entered(cards)
            elif button == "B":
                cards.pop()
        elif self._rank >= 0:
            if button in _SUIT_BUTTONS:
                cards.append(len(SUITS) * self._rank + _SUIT_BUTTONS.index(button))
            self._rank = -1
        elif button == _JOKER_BUTTON:
            cards.append(JOKER)
        elif button != ENTER:
            self._rank = _RANK_BUTTONS.index(button)
        elif cards:
            cards.pop()
