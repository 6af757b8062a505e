"""Judges a round: which entries can stand, and what each seat's entries come to."""

from firmware.cards import BONUS_CLASSES, DEALER, JOKER
from firmware.games.asia.bonus import BonusEvaluator
from firmware.games.asia.ranking import hands_won, is_foul
from firmware.games.asia.round import CARDS, DECLARED_WIN, HAS_DECLARED, HAS_HAND, Round

HANDS_TO_WIN = 2

_MISSING = tuple(f"seat {seat} has no hand and no declared result" for seat in range(7))
_CONTRADICTED = tuple(f"the cards contradict seat {seat}'s declared result" for seat in range(7))


class Referee:
    def __init__(self, round_: Round, wheel_second: bool, declare_up_to: int) -> None:
        self.declare_up_to = declare_up_to
        self._round = round_
        self._wheel_second = wheel_second
        self._bonus = BonusEvaluator()

    def hand_refusal(self, fields: list[int]) -> str | None:
        """`fields` is the position and its seven cards."""
        for index in range(1, 1 + CARDS):
            card = fields[index]
            if not 0 <= card <= JOKER:
                return "there is no such card"
            if fields.index(card, 1) != index:
                return "that hand holds a card twice"
            if self._round.holds_elsewhere(card, fields[0]):
                return "a card in that hand has been seen already this round"
        if fields[0] == DEALER and is_foul(fields, 1, self._wheel_second):
            return "the dealer's hand is a foul: set it high, medium, low"
        return None

    def declare_refusal(self, seat: int, won: int, bonus_class: int, has_bonus: bool) -> str | None:
        round_ = self._round
        if not 0 <= won <= 1 or not 0 <= bonus_class < len(BONUS_CLASSES):
            return "there is no such result"
        if bonus_class and not has_bonus:
            return "that seat has no bonus wager"
        if not round_.has(HAS_HAND, seat):
            return "that class needs its seven cards" if bonus_class > self.declare_up_to else None
        if has_bonus and bonus_class != self.bonus_class(seat):
            return "that is not the class of the seat's cards"
        if won and is_foul(round_.cards, seat * CARDS, self._wheel_second):
            return "that seat's hand is a foul, and loses"
        return None

    def settle_refusal(self, seat: int) -> str | None:
        round_ = self._round
        if not round_.has(HAS_DECLARED, seat):
            if not round_.has(HAS_HAND, seat):
                return _MISSING[seat]
            return None if round_.is_proved(seat) else "the dealer's hand is missing"
        won = self.hands_won(seat) >= HANDS_TO_WIN
        return None if won == round_.has(DECLARED_WIN, seat) else _CONTRADICTED[seat]

    def hands_won(self, seat: int) -> int:
        """A declared win counts as the fewest hands that win, and a declared loss as none."""
        round_ = self._round
        if round_.is_proved(seat):
            return hands_won(round_.cards, seat * CARDS, DEALER * CARDS, self._wheel_second)
        return HANDS_TO_WIN if round_.has(DECLARED_WIN, seat) else 0

    def bonus_class(self, seat: int) -> int:
        round_ = self._round
        if round_.has(HAS_HAND, seat):
            return self._bonus.level(round_.cards, seat * CARDS)
        return round_.declared_class[seat]
