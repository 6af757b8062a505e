"""Judges a round: which entries can stand, and what each seat's entries come to."""

from firmware import const
from firmware.cards import BONUS_CLASSES, DEALER, JOKER
from firmware.games.asia.bonus import BonusEvaluator
from firmware.games.asia.ranking import hands_won, is_foul
from firmware.games.asia.round import CARDS, DECLARED_WIN, HAS_DECLARED, HAS_HAND, Round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code

HANDS_TO_WIN = 2


class Referee:
    def __init__(self, round_: Round, wheel_second: bool, declare_up_to: int) -> None:
        self.declare_up_to = declare_up_to
        self._round = round_
        self._wheel_second = wheel_second
        self._bonus = BonusEvaluator()

    def hand_refusal(self, position: int, fields: list[int]) -> "Code | None":
        """The cards are in `fields` from index 1."""
        for index in range(1, 1 + CARDS):
            card = fields[index]
            if not 0 <= card <= JOKER:
                return "no-such-card"
            if fields.index(card, 1) != index:
                return "card-twice"
            if self._round.holds_elsewhere(card, position):
                return "card-seen"
        if position == DEALER and is_foul(fields, 1, self._wheel_second):
            return "dealer-foul"
        return None

    def declare_refusal(
        self, seat: int, won: int, bonus_class: int, has_bonus: bool
    ) -> "Code | None":
        round_ = self._round
        if not 0 <= won <= 1 or not 0 <= bonus_class < len(BONUS_CLASSES):
            return "no-such-result"
        if bonus_class and not has_bonus:
            return "no-bonus"
        if not round_.has(HAS_HAND, seat):
            return "cards-needed" if bonus_class > self.declare_up_to else None
        if has_bonus and bonus_class != self.bonus_class(seat):
            return "wrong-class"
        if won and is_foul(round_.cards, seat * CARDS, self._wheel_second):
            return "foul"
        return None

    def settle_refusal(self, seat: int) -> "Code | None":
        round_ = self._round
        if not round_.has(HAS_DECLARED, seat):
            if not round_.has(HAS_HAND, seat):
                return "no-result"
            return None if round_.is_proved(seat) else "no-dealer-hand"
        won = self.hands_won(seat) >= HANDS_TO_WIN
        return None if won == round_.has(DECLARED_WIN, seat) else "contradicted"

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
