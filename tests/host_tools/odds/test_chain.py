from fractions import Fraction

import pytest

from host_tools.odds.chain import final_chances


@pytest.mark.parametrize("start", range(7))
def test_looping_chain_matches_the_gamblers_ruin_formula(start):
    def moves(chips):
        return [] if chips in (0, 6) else [(chips + 1, 2), (chips, 5), (chips - 1, 3)]

    ratio = Fraction(3, 2)
    chances = final_chances(start, moves)
    assert chances.get(6, 0) == (1 - ratio**start) / (1 - ratio**6)
    assert sum(chances.values()) == 1


def test_ways_to_the_same_state_add_up():
    moves = {"start": [("won", 1), ("lost", 2), ("won", 4)], "won": [], "lost": []}
    assert final_chances("start", moves.get) == {"won": Fraction(5, 7), "lost": Fraction(2, 7)}
