"""The firmware's craps rules alone, on CPython, to hold against the `crapssim` package."""

import random
from collections.abc import Mapping

from firmware.commands import BET, CONSOLE, ROLL, SPOT_BITS, Command
from firmware.games.catalogue import new_game
from firmware.games.craps.game import Craps
from firmware.outcomes import Outcomes

Dice = tuple[int, int]


def seeded_dice(seed: int, rolls: int) -> list[Dice]:
    generator = random.Random(seed)
    return [(generator.randint(1, 6), generator.randint(1, 6)) for _ in range(rolls)]


def bet_command(wager_index: int, spot: int, cents: int) -> Command:
    return Command().set(BET, CONSOLE, wager_index << SPOT_BITS | spot, cents)


def roll_command(first: int, second: int) -> Command:
    return Command().set(ROLL, CONSOLE, first, second)


class BareTable:
    """Each command is checked and then applied, as on a table. Money is in cents."""

    def __init__(self, paytables: Mapping[str, str], spots: int) -> None:
        wagers = [
            {"name": name, "paytable": paytable, "min": 100, "max": 10_000}
            for name, paytable in paytables.items()
        ]
        game = new_game({"game": "craps", "spots": spots, "wagers": wagers})
        assert isinstance(game, Craps)
        self.game = game
        self.outcomes = Outcomes(spots * len(wagers))

    def run(self, commands: list[Command]) -> None:
        """Afterwards `outcomes` holds those of these commands alone."""
        game, outcomes = self.game, self.outcomes
        outcomes.count = 0
        for command in commands:
            if refusal := game.forbids(command):
                raise ValueError(refusal)
            game.apply(command, outcomes)
