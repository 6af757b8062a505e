"""The same dice through the firmware's rules and through `crapssim`, which others wrote."""

import pytest
from crapssim import Table
from crapssim.bet import All, Fire, Small, Tall
from crapssim.strategy.tools import NullStrategy
from crapssim.table import TableUpdate

from benchmarks.bare_table import BareTable, bet_command, roll_command, seeded_dice
from firmware.commands import SPOT_BITS

BANKROLL = 10**9
# The peer has one bankroll a player, so each wager gets a player and no two errors can cancel.
BETS = {"fire": (Fire, 5), "small": (Small, 2), "tall": (Tall, 3), "all": (All, 7)}

# Our paytables, and the settings that make the peer pay the same.
ITS_DEFAULTS = {"fire": "FB-1", "small": "ST-30", "tall": "ST-30", "all": "ALL-150"}, {}
RICHER = (
    {"fire": "FB-2", "small": "ST-34", "tall": "ST-34", "all": "ALL-175"},
    {
        "fire_payouts": {4: 10, 5: 200, 6: 2000},
        "ATS_payouts": {"small": 34, "tall": 34, "all": 175},
    },
)
FOR_ONE = ITS_DEFAULTS[0] | {"fire": "FB-3"}, {"fire_payouts": {3: 6, 4: 29, 5: 149, 6: 299}}


def play_both(dice, paytables, settings):
    """Bet whenever the peer allows, compare after each roll, and return what won at what level."""
    ours = BareTable(paytables, spots=1)
    peer = Table()
    peer.settings.update(settings)
    players = [peer.add_player(BANKROLL, NullStrategy()) for _ in paytables]
    names = list(paytables)
    cents = [BANKROLL * 100] * len(names)
    wins = set()

    for number, throw in enumerate(dice, 1):
        for index, player in enumerate(players):
            if not player.bets:
                bet, dollars = BETS[names[index]]
                player.add_bet(bet(dollars))
                if player.bets:
                    ours.run([bet_command(index, 0, dollars * 100)])
                    cents[index] -= dollars * 100
                elif bet is not Fire:  # which we keep open until a point is set
                    assert ours.game.shut_reason(index), f"{names[index]} before roll {number}"

        TableUpdate().run(peer, throw)
        ours.run([roll_command(*throw)])
        for _, slot, level, _, returned, _ in ours.outcomes.rows():
            cents[slot >> SPOT_BITS] += returned
            if returned:
                wins.add((names[slot >> SPOT_BITS], level))

        assert ours.game.puck.point() == (peer.point.number or 0), f"point, roll {number}"
        assert cents == [each.bankroll * 100 for each in players], f"money, roll {number}"
        staked = [wager.stakes[0] for wager in ours.game.wagers]
        assert staked == [each.total_bet_amount * 100 for each in players], f"stakes, roll {number}"
    return wins


def hands_making_each_count_of_points():
    """Fair dice make six different points in one hand of 6,000, so these are loaded."""
    points = [(2, 2), (2, 3), (3, 3), (4, 4), (4, 5), (5, 5)]
    seven = (3, 4)
    dice = []
    for count in range(len(points) + 1):
        for point in points[:count]:
            dice += [point, point, seven, point, point]
        dice += [points[0], seven]
    return dice


EVERY_WIN = {("fire", 4), ("fire", 5), ("fire", 6), ("small", 5), ("tall", 5), ("all", 10)}


@pytest.mark.parametrize("terms", [ITS_DEFAULTS, RICHER, FOR_ONE], ids=["FB-1", "FB-2", "FB-3"])
def test_the_point_and_the_money_agree_on_every_roll(terms):
    dice = hands_making_each_count_of_points() + seeded_dice(1, 4000)
    assert play_both(dice, *terms) >= EVERY_WIN


def test_a_different_pay_is_noticed():
    with pytest.raises(AssertionError, match="money"):
        play_both(hands_making_each_count_of_points(), RICHER[0], {})


@pytest.mark.full
def test_they_agree_on_a_million_fair_rolls():
    assert play_both(seeded_dice(2, 1_000_000), *ITS_DEFAULTS) == EVERY_WIN
