"""The odds of Asia Poker's bonus, counted over every deal with the rules that settle it."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from firmware.cards import BONUS_CLASSES, SUITS
from host_tools.odds.par_sheet import Level, NoSheet, ParSheet, cap_of
from host_tools.rules.asia.bonus import FLUSH_LENGTH, level_by_ranks, level_by_suit
from host_tools.rules.asia.deck import RANKS
from host_tools.rules.asia.terms import BONUS, MAIN, terms_of
from host_tools.rules.config import Config

DEALT = 7

UNPRICED = {
    MAIN: NoSheet(
        "Asia Poker",
        "The main wager has no exact edge. It depends on how the players and the dealer set"
        " their hands, and no house way is filed.",
    )
}

_Ranks = tuple[int, ...]  # in rising order


def par_sheets(config: Config) -> dict[str, ParSheet]:
    """The bonus's par sheet, if the table offers it."""
    terms = terms_of(config)
    if terms.bonus is None:
        return {}
    paytable, max_win = terms.bonus.paytable, terms.bonus.max_win
    counts = bonus_counts()
    levels = tuple(
        Level(level, Fraction(hands, sum(counts)), paytable.pays.get(level), name, hands)
        for level, (name, hands) in enumerate(zip(BONUS_CLASSES, counts, strict=True))
    )
    cap = cap_of(config, BONUS, max_win)
    return {BONUS: ParSheet("Asia Poker bonus", "class", paytable, levels, cap=cap)}


@cache
def bonus_counts() -> tuple[int, ...]:
    """How many of all the deals have each level.

    Every deal is first counted by its ranks alone. Those with a suit long enough for a flush are
    then moved up, if that suit makes a better class. No deal has two such suits.
    """
    counts = [0] * len(BONUS_CLASSES)
    for joker in (False, True):
        naturals = DEALT - joker
        by_ranks = {}
        for ranks, deals in _rank_choices(naturals, suits=len(SUITS)):
            by_ranks[ranks] = level_by_ranks(ranks, joker)
            counts[by_ranks[ranks]] += deals

        for length in range(FLUSH_LENGTH - joker, naturals + 1):
            off_suit = list(_rank_choices(naturals - length, suits=len(SUITS) - 1))
            for suited in combinations(RANKS, length):
                by_suit = level_by_suit(set(suited), joker)
                for others, deals in off_suit:
                    counted_as = by_ranks[tuple(sorted(suited + others))]
                    counts[counted_as] -= deals * len(SUITS)
                    counts[max(counted_as, by_suit)] += deals * len(SUITS)
    return tuple(counts)


def _rank_choices(cards: int, suits: int) -> Iterator[tuple[_Ranks, int]]:
    """The ranks that so many cards can have, each with the ways to give them suits."""
    for ranks in combinations_with_replacement(RANKS, cards):
        if ways := prod(comb(suits, repeats) for repeats in Counter(ranks).values()):
            yield ranks, ways
