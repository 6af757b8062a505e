from fractions import Fraction

import pytest

from host_tools.odds.chain import Chain, PastTheBound


def gamble(chips):
    return [] if chips in (0, 6) else [(chips + 1, 2), (chips, 5), (chips - 1, 3)]


@pytest.mark.parametrize("order", [int, lambda chips: -chips, lambda chips: chips * 3 % 7])
@pytest.mark.parametrize("start", range(7))
def test_looping_chain_matches_the_gamblers_ruin_formulas_in_any_order(start, order):
    ratio = Fraction(3, 2)
    wins = (1 - ratio**start) / (1 - ratio**6)
    chain = Chain([start], gamble, order)
    chances, length = chain.outcome(start)
    assert chances.get(6, 0) == wins
    assert sum(chances.values()) == 1
    assert length == (start - 6 * wins) * 10  # a move loses a tenth of a chip, on average
    assert chain.mean_worths(lambda chips: chips)[start] == 6 * wins


def test_ways_to_the_same_state_add_up():
    moves = {"start": [("won", 1), ("lost", 2), ("won", 4)], "won": [], "lost": []}
    chances, _ = Chain(["start"], moves.get, str).outcome("start")
    assert chances == {"won": Fraction(5, 7), "lost": Fraction(2, 7)}


def test_an_endless_chain_is_refused():
    with pytest.raises(PastTheBound, match="250,000 moves"):
        Chain([0], lambda state: [(state + 1, 1)], int)


def test_a_fraction_too_long_to_print_is_refused():
    chain = Chain([1], lambda state: [(state + 1, 1), (0, 10**30)] if 0 < state < 99 else [], int)
    with pytest.raises(PastTheBound, match="2,000 digits"):
        chain.outcome(1)
