"""Plays a journal by the host's rules, to hold each step's money against them."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Any

from firmware import commands
from host_tools.audit.games import Game
from host_tools.replay.model import Step
from host_tools.rules import Config, Outcome, Refusal


class Follower(ABC):
    def __init__(self, config: Config) -> None:
        self._config = config
        self._resumed = False

    @abstractmethod
    def follow(self, step: Step) -> None:
        """Fill in what the rules make of the step."""

    def lose_track(self) -> None:
        """Records are missing, or the rules have refused one."""
        self._resumed = True

    def _play(self, game: Game, step: Step) -> list[Outcome] | None:
        """None if the rules refuse it."""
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
        if "stake" in each
    )
    places = sorted({(spot, wager) for _, spot, wager, _ in (ours - theirs) + (theirs - ours)})
    named = ", ".join(f"spot {spot} {wager}" for spot, wager in places)
    return f"the host's rules settle this otherwise: {named}" if places else None
