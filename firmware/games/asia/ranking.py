"""Ranks Asia Poker's hands of four, two and one card. Nothing here allocates.

A set of ranks is a mask with bit 2 for a two, up to bit 14 for an ace.
"""

from firmware import const
from firmware.cards import JOKER
from firmware.games.blocks import count_bits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Cards = bytearray | memoryview | list[int]

ACE = 14

_PAIR = const(1)
_TWO_PAIR = const(2)
_THREE_OF_A_KIND = const(3)
_STRAIGHT = const(4)
_FLUSH = const(5)
_STRAIGHT_FLUSH = const(6)
_FOUR_OF_A_KIND = const(7)

_WHEEL = 1 << ACE | 0b111 << 2
_HIGH = const(4)
_MEDIUM = const(2)


def rank_bit(card: int) -> int:
    """The joker counts as an ace here."""
    return 1 << ACE if card == JOKER else 4 << (card >> 2)


def score(cards: "Cards", start: int, count: int, wheel_second: bool) -> int:
    """Greater is better, and equal is a copy.

    It is the class, then four ranks in order of weight. A shorter hand ends in zeros, so hands of
    different sizes compare too.
    """
    seen = twice = thrice = four_times = naturals = suits = jokers = 0
    for index in range(start, start + count):
        card = cards[index]
        bit = rank_bit(card)
        four_times |= thrice & bit
        thrice |= twice & bit
        twice |= seen & bit
        seen |= bit
        if card == JOKER:
            jokers = 1
        else:
            naturals |= bit
            suits |= 1 << (card & 3)

    if count_bits(naturals) + jokers == _HIGH:
        straight = _straight(naturals, wheel_second)
        if count_bits(suits) == 1:
            if straight:
                return _STRAIGHT_FLUSH << 16 | straight
            return _append(_FLUSH, naturals | (_highest_lacking(naturals) if jokers else 0), 1)
        if straight:
            return _STRAIGHT << 16 | straight

    if four_times:
        return _append(_FOUR_OF_A_KIND, four_times, 4)
    if thrice:
        by_sets = _append(_THREE_OF_A_KIND, thrice, 3)
    else:
        by_sets = _append(_TWO_PAIR if count_bits(twice) == 2 else _PAIR if twice else 0, twice, 2)
    return _append(by_sets, seen & ~twice, 1) << 4 * (_HIGH - count)


def is_foul(cards: "Cards", start: int, wheel_second: bool) -> bool:
    """Whether seven cards, as they were set, are out of order."""
    medium = score(cards, start + _HIGH, _MEDIUM, wheel_second)
    low = score(cards, start + _HIGH + _MEDIUM, 1, wheel_second)
    return not score(cards, start, _HIGH, wheel_second) >= medium >= low


def hands_won(cards: "Cards", player: int, dealer: int, wheel_second: bool) -> int:
    """How many of the three hands at `player` outrank those at `dealer`. A foul wins none."""
    if is_foul(cards, player, wheel_second):
        return 0
    won = offset = 0
    for count in (4, 2, 1):
        own = score(cards, player + offset, count, wheel_second)
        won += own > score(cards, dealer + offset, count, wheel_second)
        offset += count
    return won


def _straight(naturals: int, wheel_second: bool) -> int:
    """The strength of the best straight that holds these ranks, or 0.

    A-K-Q-J is one above its top card, which leaves a place below it for the wheel.
    """
    fits_wheel = not naturals & ~_WHEEL
    if not naturals & ~(0b1111 << ACE - 3):
        return ACE + 1
    if fits_wheel and wheel_second:
        return ACE
    for top in range(ACE - 1, 4, -1):
        if not naturals & ~(0b1111 << top - 3):
            return top
    return 4 if fits_wheel else 0


def _highest_lacking(ranks: int) -> int:
    bit = 1 << ACE
    while ranks & bit:
        bit >>= 1
    return bit


def _append(so_far: int, ranks: int, times: int) -> int:
    """Add each rank in a set to a score, highest first, as many times as it is held."""
    rank = ACE
    while ranks:
        if ranks >> rank & 1:
            ranks ^= 1 << rank
            for _ in range(times):
                so_far = so_far << 4 | rank
        rank -= 1
    return so_far
