"""One round of Asia Poker: what has been staked and entered, and what that comes to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from firmware.cards import DEALER
from host_tools.rules.asia.setting import Setting
from host_tools.rules.asia.terms import BONUS, MAIN, BonusTerms
from host_tools.rules.outcome import Outcome, Refusal

HANDS_TO_WIN = 2

Place = tuple[int, str]  # seat, wager name


class Declaration(NamedTuple):
    won: bool
    bonus_level: int


@dataclass
class Round:
    wagers: dict[Place, int] = field(default_factory=dict)  # the standing stakes
    betting_closed: bool = False
    start: int | None = None
    hands: dict[int, Setting] = field(default_factory=dict)  # by seat, and the dealer's
    declarations: dict[int, Declaration] = field(default_factory=dict)
    surrenders: dict[int, Outcome] = field(default_factory=dict)

    def refunds(self) -> list[Outcome]:
        return [refund(seat, wager, self.wagers[seat, wager]) for seat, wager in self._in_order()]

    def settlements(self, bonus: BonusTerms | None) -> list[Outcome]:
        """Raises Refusal if any seat's result is missing or in doubt."""
        return [
            self._bonus(seat, bonus) if bonus and wager == BONUS else self._main(seat)
            for seat, wager in self._in_order()
        ]

    def _in_order(self) -> list[Place]:
        """The filed order: from seat 1, each main wager before its bonus."""
        return sorted(self.wagers, key=lambda place: (place[0], place[1] != MAIN))

    def _main(self, seat: int) -> Outcome:
        declaration = self.declarations.get(seat)
        proved = seat in self.hands and DEALER in self.hands
        if proved:
            level = self.hands[seat].hands_won(self.hands[DEALER])
            if declaration is not None and declaration.won != (level >= HANDS_TO_WIN):
                raise Refusal(f"the cards of seat {seat} contradict its declared result")
        elif declaration is not None:
            level = HANDS_TO_WIN if declaration.won else 0
        elif seat in self.hands:
            raise Refusal("the dealer's hand is missing")
        else:
            raise Refusal(f"seat {seat} has neither a hand nor a declared result")

        stake = self.wagers[seat, MAIN]
        returned = 2 * stake if level >= HANDS_TO_WIN else 0
        return Outcome("settlement", seat, MAIN, stake, level, returned, declared=not proved)

    def _bonus(self, seat: int, terms: BonusTerms) -> Outcome:
        proved = seat in self.hands
        level = self.hands[seat].bonus_level if proved else self.declarations[seat].bonus_level
        stake = self.wagers[seat, BONUS]
        returned = terms.returned(stake, level)
        return Outcome("settlement", seat, BONUS, stake, level, returned, declared=not proved)


def refund(seat: int, wager: str, stake: int) -> Outcome:
    return Outcome("refund", seat, wager, stake, level=0, returned=stake)
