"""Rolls every throw from every Hot Roller state, with a different state on each spot.

Arguments: the configuration's JSON file, and one for the results, which would not fit the heap.
For each state and throw it gets three integers: the marks, the level, and the cents returned on a
stake of one cent. A live wager has returned -1, and a settled one has no marks left.
"""

import sys
from array import array

from firmware.commands import HOST, ROLL, Command
from firmware.games.catalogue import new_game
from firmware.outcomes import Outcomes
from tests.support.on_micropython.arguments import read_json

STATES = 1 << 14
THROWS = [(first, second) for first in range(1, 7) for second in range(1, 7)]


def results_of_states(game, states):
    wager = game.wagers[0]
    for spot, marks in enumerate(states):
        wager.place(spot, 1, HOST)
        for place in range(len(wager.places)):
            wager.places[place] = wager.places[place] & ~(1 << spot) | (marks >> place & 1) << spot
    parts = [(part, array("i", part)) for part in (wager.sets, wager.stakes, wager.places)]

    results = array("i", bytes(4 * 3 * len(THROWS) * len(states)))
    outcomes = Outcomes(game.spots)
    command = Command()
    # The puck is left to run on, so the throws fall on come-outs and on every point.
    for throw, dice in enumerate(THROWS):
        for part, saved in parts:
            part[:] = saved
        wager.is_stale = True
        outcomes.count = 0
        game.apply(command.set(ROLL, HOST, *dice), outcomes)
        for spot in range(len(states)):
            at = 3 * (spot * len(THROWS) + throw)
            results[at] = sum((had >> spot & 1) << bit for bit, had in enumerate(wager.places))
            results[at + 1] = wager.level(spot)
            results[at + 2] = -1
        for row in range(outcomes.count):
            at = 3 * (outcomes.slot[row] * len(THROWS) + throw)
            results[at + 1] = outcomes.level[row]
            results[at + 2] = outcomes.returned[row]
    return results


def main(config, path):
    game = new_game(read_json(config))
    with open(path, "wb") as file:
        for first in range(0, STATES, game.spots):
            file.write(results_of_states(game, range(first, first + game.spots)))
    print(STATES, file=sys.stderr)


main(*sys.argv[1:])
