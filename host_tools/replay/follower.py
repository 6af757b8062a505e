"""Plays a journal by the host's rules, to hold each step's money against them."""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from typing import Any

from firmware import commands, outcomes
from host_tools.audit.games import Game
from host_tools.replay.model import Step
from host_tools.rules import Config, Outcome, Refusal
from host_tools.rules.limits import limits_of


class Follower(ABC):
    def __init__(self, config: Config) -> None:
        self._config = config
        self._limits = limits_of(config)
        self._game: Game | None = None  # None while the state of play is unknown
        self._resumed = False

    @abstractmethod
    def follow(self, step: Step) -> None:
        """Fill in what the rules make of the step."""

    def lose_track(self) -> None:
        """Records are missing, or the rules have refused one."""
        self._resumed = True

    def go_on_from(self, earlier: "Follower | None") -> None:
        """A new configuration keeps the puck, if it is of the same game."""
        if self._game is None or self._game.puck is None:
            return
        if earlier is None or earlier._game is None:
            self.lose_track()
        elif earlier._config["game"] == self._config["game"]:
            self._game.puck = earlier._game.puck

    def _play(self, game: Game, step: Step) -> list[Outcome] | None:
        """None if the rules refuse it."""
        # After a gap any set of limits may be in force.
        unknown = dict.fromkeys(game.table.limits, (1, sys.maxsize))
        game.table.limits = self._limits.get(step.entry.duty.limits or "", unknown)
        try:
            # Whether the key was on is for the audit to say.
            return game.play(step.entry.record, key_on=True)
        except Refusal as refusal:
            # A void may fairly reach back to before the rules picked the game up again.
            if not (self._resumed and step.kind == commands.VOID):
                step.disagreement = f"the host's rules refuse this: {refusal}"
            self.lose_track()
            return None


def difference(expected: list[Outcome], step: Step) -> str | None:
    ours: Counter[tuple[Any, ...]] = Counter(
        (each.type, each.spot, each.wager, each.returned) for each in expected
    )
    theirs: Counter[tuple[Any, ...]] = Counter(
        (each["type"], each["spot"], each["wager"], each.get("returned", each["stake"]))
        for each in step.events
        if each["type"] in outcomes.TYPES
    )
    places = sorted({(spot, wager) for _, spot, wager, _ in (ours - theirs) + (theirs - ours)})
    named = ", ".join(f"spot {spot} {wager}" for spot, wager in places)
    return f"the host's rules settle this otherwise: {named}" if places else None
