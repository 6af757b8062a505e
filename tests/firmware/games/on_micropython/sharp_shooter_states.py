"""Reaches states by rolling, with a wager on the first spot, and tries every throw from each.

Arguments, as JSON files: the configuration, and the rolls that lead to each state.
"""

import json
import sys
from array import array

from firmware.commands import BET, HOST, ROLL, Command
from firmware.games.catalogue import new_game
from firmware.outcomes import Outcomes
from tests.support.on_micropython.arguments import read_json

THROWS = [(first, second) for first in range(1, 7) for second in range(1, 7)]


def results_after(config, rolls):
    game = new_game(config)
    wager = game.wagers[0]
    outcomes = Outcomes(game.spots)
    command = Command()
    game.apply(command.set(BET, HOST, 0, wager.terms.min), outcomes)
    for dice in rolls:
        game.apply(command.set(ROLL, HOST, *dice), outcomes)
    regions = [(region, array("i", region)) for region in game.regions.values()]

    for dice in THROWS:
        for region, saved in regions:
            region[:] = saved
        wager.is_stale = True
        outcomes.count = 0
        game.apply(command.set(ROLL, HOST, *dice), outcomes)
        yield {
            "point": game.puck.point() or None,
            "live_level": wager.level(0) if game.any_live() else None,
            "settled": [(level, returned) for _, _, level, _, returned, _ in outcomes.rows()],
            "open": not game.bet_refusal(1, wager.terms.min),
        }


def main(config, paths):
    json.dump([list(results_after(config, rolls)) for rolls in paths], sys.stderr)


main(*map(read_json, sys.argv[1:]))
