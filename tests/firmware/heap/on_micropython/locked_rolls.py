"""Plays a full table under the heap lock, from the first command on.

Arguments: the configuration's JSON file, the number of rolls, and a mode. "play" only plays.
"measure" also looks at every word after every command, which is slow. "allocate" ends by asking for
a report, which the lock must catch.
"""

import json
import random
import sys

from firmware import commands
from firmware.commands import SPOT_BITS, Command
from firmware.games.wager import LIVE
from firmware.ledger.ledger import Ledger
from firmware.outcomes import MOVE, SETTLEMENT, TYPES
from tests.support.on_micropython.arguments import read_json
from tests.support.on_micropython.heap import without_heap

# Fair dice all but never reach a top award, so each cycle of rolls begins with loaded ones.
CYCLE = 500
LOADED_ROLLS = 120


class Shift:
    def __init__(self, config, rolls, mode):
        self.ledger = Ledger(config, [], "")
        self.largest = 0
        self.voids = 0
        self.rolled = 0
        self.counts = [0] * (MOVE + 1)
        self.returned = 0
        self.levels = [0] * len(config["wagers"])  # one bit for each that has settled
        self._rolls = rolls
        self._mode = mode
        self._regions = list(self.ledger.regions.values())
        self._command = Command()
        self._number = 0

    def play(self):
        self._submit(commands.KEY, 1)
        for roll in range(self._rolls):
            self._fill_table()
            if not random.randrange(20):
                self._submit(commands.NO_ROLL if random.getrandbits(1) else commands.CLOSE)
            self._roll(roll % CYCLE < LOADED_ROLLS)
            if self.ledger.outcomes.count and not random.randrange(4):
                self._pay_out()
            if not random.randrange(50):
                self._fill_table()
                for _ in range(random.randint(1, 3)):
                    self.voids += self._submit(commands.VOID)
        if self._mode == "allocate":
            self.ledger.meters.readings()

    def _roll(self, loaded):
        first = second = 0
        while not first or (loaded and first + second == 7):
            first = random.randint(1, 6)
            second = random.randint(1, 6)
        self.rolled += self._submit(commands.ROLL, first, second)

    def _fill_table(self):
        game = self.ledger.game
        for index in range(len(game.wagers)):
            wager = game.wagers[index]
            if wager.sets[LIVE] + 1 == 1 << game.spots or game.shut_by(index):
                continue
            for spot in range(game.spots):
                self._submit(commands.BET, wager.first_slot + spot, wager.terms.max)
            # Now and then a spot sits out a roll, so that not all have the same progress.
            if not random.randrange(8):
                self._submit(commands.BET, wager.first_slot + random.randrange(game.spots), 0)

    def _pay_out(self):
        self._submit(commands.CLEAR)
        game = self.ledger.game
        for wager in game.wagers:
            for slot in range(wager.first_slot, wager.first_slot + game.spots):
                if self.ledger.payouts.ways_due(slot):
                    self._submit(commands.PAID, slot)

    def _submit(self, kind, first=0, second=0):
        ledger = self.ledger
        command = self._command.set(kind, commands.HOST, first, second)
        if ledger.refusal(command):
            return False
        self._number += 1
        outcomes = ledger.apply(command, self._number, 0)
        for row in range(outcomes.count):
            self.counts[outcomes.type[row]] += 1
            if outcomes.type[row] != MOVE:  # which can sum many stakes
                self.largest = max(self.largest, outcomes.stake[row])
            if outcomes.type[row] == SETTLEMENT:
                self.returned += outcomes.returned[row]
                self.levels[outcomes.slot[row] >> SPOT_BITS] |= 1 << outcomes.level[row] % 30
        if self._mode == "measure":
            self._measure(outcomes.returned)
            self._measure(command.fields)
            for region in self._regions:
                self._measure(region)
        return True

    def _measure(self, numbers):
        highest = max(numbers)
        self.largest = max(self.largest, highest, -min(numbers))


def main(config, rolls, mode):
    random.seed(1)
    shift = Shift(read_json(config), int(rolls), mode)
    allocated = None
    try:
        without_heap(shift.play)
    except MemoryError as error:
        allocated = str(error)
    report = {
        "allocated": allocated,
        "rolls": shift.rolled,
        "voids": shift.voids,
        "outcomes": dict(zip(TYPES, shift.counts)),
        "returned": shift.returned,
        "levels": shift.levels,
        "largest": shift.largest,
        "meters": list(shift.ledger.meters.readings().values()),
    }
    json.dump(report, sys.stderr)


main(*sys.argv[1:])
