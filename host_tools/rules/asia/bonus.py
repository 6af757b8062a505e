"""The bonus class of seven cards, however they were set.

A class rests either on the ranks alone or on the cards of one suit, and the best one counts.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from firmware.cards import BONUS_CLASSES, JOKER, SUITS
from host_tools.rules.asia.deck import ACE, RANKS, naturals, runs

LEVELS = {name: level for level, name in enumerate(BONUS_CLASSES)}
FLUSH_LENGTH = 5

_STRAIGHTS = runs(5)
_ROYAL = _STRAIGHTS[-1]
_NINE_HIGHS = ({9, 8, 7, 6, 4, 3, 2}, {9, 8, 7, 5, 4, 3, 2})


def bonus_level(numbers: Sequence[int]) -> int:
    cards, joker = naturals(numbers), JOKER in numbers
    suits = ({card.rank for card in cards if card.suit == suit} for suit in SUITS)
    return max(
        level_by_ranks([card.rank for card in cards], joker),
        *(level_by_suit(suited, joker) for suited in suits),
    )


def level_by_ranks(ranks: Sequence[int], joker: bool) -> int:
    """The best class that needs no suit, given the ranks of all the natural cards."""
    counts = Counter([*ranks, ACE] if joker else ranks)
    most, next_most = sorted(counts.values(), reverse=True)[:2]
    return _best(
        {
            "four-eights-and-trips": counts[8] == 4 and next_most == 3,
            "five-aces": counts[ACE] == 5,
            "four-of-a-kind": most == 4,
            "nine-high": set(counts) in _NINE_HIGHS,
            "full-house": most == 3 and next_most >= 2,
            "three-of-a-kind": most == 3,
            "straight": any(map(_holds_straight, _with_joker(ranks, joker))),
        }
    )


def level_by_suit(suited: set[int], joker: bool) -> int:
    """The best class that these ranks, all of one suit, can make."""
    tries = _with_joker(suited, joker)
    return _best(
        {
            "royal-flush": any(ranks >= _ROYAL for ranks in tries),
            "natural-straight-flush": _holds_straight(suited),
            "joker-straight-flush": joker and any(map(_holds_straight, tries)),
            "flush": any(len(ranks) >= FLUSH_LENGTH for ranks in tries),
        }
    )


def _with_joker(ranks: Iterable[int], joker: bool) -> list[set[int]]:
    """These ranks with each one that the joker may add, or as they are if there is no joker."""
    return [{*ranks, rank} for rank in RANKS] if joker else [set(ranks)]


def _holds_straight(ranks: set[int]) -> bool:
    return any(map(ranks.issuperset, _STRAIGHTS))


def _best(holds: dict[str, bool]) -> int:
    return max((LEVELS[name] for name, held in holds.items() if held), default=LEVELS["none"])
