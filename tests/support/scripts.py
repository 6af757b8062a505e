"""Seeded random craps scripts, with what the host's rules make of each line."""

import random
from collections.abc import Callable
from itertools import product

from host_tools.rules.craps.offer import offers_of
from host_tools.rules.craps.table import VOID_DEPTH
from host_tools.rules.craps.throw import throw_of
from tests.support.script_author import Author

_THROWS = list(product(range(1, 7), repeat=2))


def random_script(config, seed, fair_rolls=30):
    """Steps that settle each wager at each of its levels, amid mistakes, voids and power cuts."""
    author = _Author(config, random.Random(seed))
    goals = [
        (name, level)
        for name, offer in offers_of(config).items()
        for level in range(offer.rule.top_level + 1)
    ]
    author.random.shuffle(goals)
    for name, level in goals:
        author.settle_at(name, level)
    for _ in range(fair_rolls):
        author.roll_amid_noise(lambda: author.random.choice(_THROWS))
    author.void_past_the_history(VOID_DEPTH)
    return author.steps


def script_for_any_wagers(config, seed, runs):
    """Runs of dice that are loaded for one wager after another. Some levels may be out of reach."""
    author = _Author(config, random.Random(seed))
    for _, (name, offer) in product(range(runs), offers_of(config).items()):
        author.chase(name, author.random.randint(1, offer.rule.top_level + 1))
    author.void_past_the_history(VOID_DEPTH)
    return author.steps


class _Author(Author):
    """Loads the dice for the state at hand."""

    def __init__(self, config, generator):
        super().__init__(config, generator)
        self._game = config["game"]
        self._spots = config["spots"]
        self._offers = offers_of(config)
        self._settled = set()
        self._picks_points = False

    def settle_at(self, name, level):
        while (name, level) not in self._settled:
            self._roll_toward(name, level)

    def chase(self, name, level):
        """Until the wager settles. Once the dice have had time to do all they can, a 7 ends it."""
        self._settled, self._picks_points = set(), True
        patience = 3 * self._offers[name].rule.top_level + 30
        while name not in dict(self._settled):
            patience -= 1
            self._roll_toward(name, level if patience > 0 else 0)
            if self._key_on and self._chance(0.05):
                self._correct()

    def _correct(self):
        spot, name = self.random.choice([*self._table.wagers, self._any_place()])
        point = self.random.choice([4, 5, 6, 8, 9, 10, None])
        if point != self._table.point and self._chance(0.5):
            self._write(f"set-point {point or 'off'} other", "set_point", point)
        else:
            self._write(f"refund {spot} {name} other", "refund", spot, name)

    def _roll_toward(self, name, level):
        if not self._leader(name):
            self._good_bet(self.random.randint(1, self._spots), name)
        self.roll_amid_noise(lambda: self._loaded_dice(name, level))

    def roll_amid_noise(self, choose_dice: Callable[[], tuple[int, int]]):
        noises = {
            self._any_bet: 30,
            self._bad_bet: 12,
            self._take_down: 10,
            self._close: 8,
            self._no_roll: 5,
            self._bad_roll: 3,
            self._void: 8,
            self._turn_key: 4,
            self._power_cycle: 1,
        }
        while self._chance(0.5):
            self.random.choices(list(noises), list(noises.values()))[0]()
        outcomes = self._roll(*choose_dice())
        if outcomes and self._chance(0.4):
            self._aftermath()

    def _aftermath(self):
        """The hard case for a void: new stakes in the very places that the roll has cleared."""
        spots = self.random.sample(range(1, self._spots + 1), self.random.randint(1, self._spots))
        for spot, name in product(spots, self._offers):
            self._good_bet(spot, name)
        if self._chance(0.5):
            if not self._key_on:
                self._turn_key()
            for _ in range(self.random.randint(1, 3)):
                self._void()

    def _leader(self, name):
        live = [wager for (_, each), wager in self._table.wagers.items() if each == name]
        return max(live, key=lambda wager: wager.level, default=None)

    def _loaded_dice(self, name, level):
        rule = self._offers[name].rule
        leader = self._leader(name)
        throws = {dice: throw_of(self._game, self._table.point, *dice) for dice in _THROWS}
        if leader and leader.level < level:

            def helps(throw):
                return rule.advance(leader.progress, throw) != leader.progress

            wanted = [dice for dice, throw in throws.items() if helps(throw)]
            if self._picks_points and not wanted:
                point = self._table.point
                wanted = [
                    dice  # ends this point, or sets one that would help
                    for dice, throw in throws.items()
                    if throw.makes_point
                    or (not point and helps(throw_of(self._game, throw.point_after, *dice)))
                ]
        else:
            wanted = [dice for dice, throw in throws.items() if rule.is_ended_by(throw)]
        if not wanted or self._chance(0.1):
            wanted = [dice for dice, throw in throws.items() if throw.total != 7]
        return self.random.choice(wanted)

    def _roll(self, first, second):
        outcomes = self._write(f"roll {first} {second}", "roll", first, second).outcomes
        self._settled |= {(outcome.wager, outcome.level) for outcome in outcomes}
        return outcomes

    def _bet(self, spot, name, cents):
        amount = f"{cents // 100}.{cents % 100:02d}".removesuffix(".00")
        line = f"bet {spot} {name} {self.random.choice(['', '$'])}{amount}"
        self._write(line, "bet", spot, name, cents)

    def _good_bet(self, spot, name):
        low, high = self._table.limits[name]
        self._bet(spot, name, self.random.choice([low, high, self.random.randint(low, high)]))

    def _any_place(self):
        return self.random.randint(1, self._spots), self.random.choice(list(self._offers))

    def _any_bet(self):
        self._good_bet(*self._any_place())

    def _bad_bet(self):
        spot, name = self._any_place()
        low, high = self._table.limits[name]
        bets = [
            (spot, name, low - 1),
            (spot, name, high + 1),
            (0, name, low),
            (self._spots + 1, name, low),
            (spot, "no-such-wager", low),
        ]
        self._bet(*self.random.choice(bets))

    def _take_down(self):
        unlocked = [place for place, wager in self._table.wagers.items() if not wager.locked]
        self._bet(*self.random.choice([*unlocked, self._any_place()]), 0)

    def _close(self):
        self._write("close", "close")

    def _no_roll(self):
        self._write("no-roll", "no_roll")

    def _bad_roll(self):
        self._roll(*self.random.sample([self.random.choice([0, 7]), self.random.randint(1, 6)], 2))
