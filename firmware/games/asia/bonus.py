"""The bonus class of seven cards, however they were set. Finding it does not allocate."""

from firmware import const
from firmware.cards import JOKER
from firmware.games.asia.ranking import ACE, rank_bit
from firmware.games.blocks import count_bits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.games.asia.ranking import Cards

# Places in cards.BONUS_CLASSES. A hand is in the highest class that it fits.
_NONE = const(0)
_STRAIGHT = const(1)
_THREE_OF_A_KIND = const(2)
_FLUSH = const(3)
_FULL_HOUSE = const(4)
_NINE_HIGH = const(5)
_FOUR_OF_A_KIND = const(6)
_JOKER_STRAIGHT_FLUSH = const(7)
_NATURAL_STRAIGHT_FLUSH = const(8)
_ROYAL_FLUSH = const(9)
_FIVE_ACES = const(10)
_FOUR_EIGHTS_AND_TRIPS = const(11)

_EIGHTS = const(1 << 8)
_TWO_TO_NINE = const(0xFF << 2)
_NINE_HIGH_NO_FIVE = const(_TWO_TO_NINE ^ 1 << 5)
_NINE_HIGH_NO_SIX = const(_TWO_TO_NINE ^ 1 << 6)


class BonusEvaluator:
    def __init__(self) -> None:
        self._ranks_of_suit = [0] * 4

    def level(self, cards: "Cards", start: int) -> int:
        suits = self._ranks_of_suit
        suits[0] = suits[1] = suits[2] = suits[3] = 0
        seen = twice = thrice = four_times = five_times = jokers = 0
        for index in range(start, start + 7):
            card = cards[index]
            bit = rank_bit(card)
            five_times |= four_times & bit
            four_times |= thrice & bit
            thrice |= twice & bit
            twice |= seen & bit
            seen |= bit
            if card == JOKER:
                jokers = 1
            else:
                suits[card & 3] |= bit

        if four_times & _EIGHTS and thrice & ~_EIGHTS:
            return _FOUR_EIGHTS_AND_TRIPS
        if five_times:
            return _FIVE_ACES
        best = _NONE
        for ranks in suits:
            if count_bits(ranks) + jokers >= 5:
                best = _best_run(ranks, jokers) or _FLUSH
        if four_times:
            return max(best, _FOUR_OF_A_KIND)
        if seen in (_NINE_HIGH_NO_FIVE, _NINE_HIGH_NO_SIX):
            return _NINE_HIGH
        if thrice:
            return max(best, _FULL_HOUSE if count_bits(twice) > 1 else _THREE_OF_A_KIND)
        if not best and _best_run(suits[0] | suits[1] | suits[2] | suits[3], jokers):
            return _STRAIGHT
        return best


def _best_run(ranks: int, jokers: int) -> int:
    """The class that the best five ranks in a row would have if of one suit, or _NONE."""
    ranks |= ranks >> ACE << 1  # an ace also plays low
    best = _NONE
    for top in range(ACE, 4, -1):
        missing = 0b11111 << top - 4 & ~ranks
        if not missing or (jokers and not missing & missing - 1):
            if top == ACE:
                return _ROYAL_FLUSH
            best = max(best, _JOKER_STRAIGHT_FLUSH if missing else _NATURAL_STRAIGHT_FLUSH)
    return best
