"""Keys seven cards, two presses each."""

from firmware import const
from firmware.cards import JOKER, RANKS, SUITS, card_name
from firmware.devices.dealer.forms import ENTER, Screen
from firmware.devices.dealer.panel import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_RANK_KEYS = const("234567890ABC1")  # in the order of RANKS
_SUIT_KEYS = const("1234")
_JOKER_KEY = const("D")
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

    def press(self, key: str) -> None:
        cards = self._cards
        if len(cards) == _CARDS:
            if key == ENTER:
                self._entered(cards)
            elif key == "B":
                cards.pop()
        elif self._rank >= 0:
            if key in _SUIT_KEYS:
                cards.append(len(SUITS) * self._rank + _SUIT_KEYS.index(key))
            self._rank = -1
        elif key == _JOKER_KEY:
            cards.append(JOKER)
        elif key != ENTER:
            self._rank = _RANK_KEYS.index(key)
        elif cards:
            cards.pop()
