"""Rolls a second on CPython, with 16 players on Fire and All: our rules beside `crapssim`.

Both sides place the same bets on the same dice, and must end with the same money. The peer is run
with its own stock strategies for the two wagers.
"""

import sys
from collections.abc import Callable
from time import process_time

from crapssim.strategy.single_bet import BetAll, BetFire
from crapssim.table import Table

from benchmarks.bare_table import BareTable, Dice, bet_command, roll_command, seeded_dice

TARGET_RATIO = 15
PLAYERS = 16
ROLLS = 5000
REPEATS = 7
DOLLARS = 5
BANKROLL = 10**6


def play_ours(dice: list[Dice]) -> int:
    """The cents that the players gain, counting standing wagers as spent."""
    table = BareTable({"fire": "FB-1", "all": "ALL-150"}, PLAYERS)
    game, outcomes = table.game, table.outcomes
    # Commands are made once, as the peer's strategies make their bets once.
    on_fire, on_all = (
        [bet_command(wager, spot, DOLLARS * 100) for spot in range(PLAYERS)] for wager in range(2)
    )
    on_both = on_fire + on_all
    rolls = {throw: [roll_command(*throw)] for throw in set(dice)}
    gain = 0
    bets = on_both
    for throw in dice:
        if bets:
            table.run(bets)
            gain -= len(bets) * DOLLARS * 100
            bets = []
        if throw[0] + throw[1] == 7:
            bets = on_both if game.puck.point() else on_all
        table.run(rolls[throw])
        if outcomes.count:
            gain += sum(outcomes.returned[: outcomes.count])
    return gain


def play_peer(dice: list[Dice]) -> int:
    table = Table()
    for _ in range(PLAYERS):
        table.add_player(BANKROLL, BetFire(DOLLARS) + BetAll(DOLLARS))
    table.fixed_run(dice)
    return round(sum(player.bankroll - BANKROLL for player in table.players) * 100)


def timed(play: Callable[[list[Dice]], int], dice: list[Dice]) -> tuple[float, int]:
    """Rolls a second of CPU time, and the players' gain."""
    start = process_time()
    gain = play(dice)
    return len(dice) / (process_time() - start), gain


def main() -> int:
    dice = seeded_dice(1, ROLLS)
    # In turns, so that a busy spell of the machine falls on both.
    turns = [(timed(play_ours, dice), timed(play_peer, dice)) for _ in range(REPEATS)]
    ours, our_gain = max(turn[0] for turn in turns)
    peer, peer_gain = max(turn[1] for turn in turns)
    if our_gain != peer_gain:
        print(f"the players gain {our_gain} cents with our rules, but {peer_gain} with crapssim")
        return 1
    print(f"firmware rules: {ours:,.0f} rolls a second")
    print(f"crapssim: {peer:,.0f} rolls a second")
    print(f"ratio: {ours / peer:.1f} (target: at least {TARGET_RATIO})")
    return int(ours / peer < TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
