"""Craps in a replay: the point, each wager's progress, and the seven-out that ends a hand."""

from functools import partial
from typing import Any

from firmware import commands
from host_tools.audit.craps import CrapsGame
from host_tools.journal.events import dice_of, level_in, place_of
from host_tools.replay.follower import Follower, difference
from host_tools.replay.model import Step
from host_tools.rules import Config

_OF_THE_PUCK = (commands.CLOSE, commands.NO_ROLL, commands.SET_POINT)
_OF_A_WAGER = (commands.BET, commands.REFUND, commands.RESTAKE)


class CrapsFollower(Follower):
    """After a gap the point is unknown until a 7 or a `set-point`, and the wagers until the
    seven-out after that.
    """

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._game: CrapsGame | None = self._new_game()
        self._knows_wagers = True

    def lose_track(self) -> None:
        super().lose_track()
        self._game, self._knows_wagers = None, False

    def follow(self, step: Step) -> None:
        if step.kind == commands.ROLL:
            step.facts["dice"] = dice_of(step.entry.record)
        is_seven = sum(step.facts.get("dice", ())) == 7
        if self._game is None and step.kind == commands.SET_POINT:
            self._game = self._new_game()
        if self._game is None:
            self._game = self._new_game() if is_seven else None
        elif step.kind in (commands.ROLL, commands.VOID):
            self._move_point(self._game, step, is_seven)
        elif step.kind in _OF_THE_PUCK or (step.kind in _OF_A_WAGER and self._knows_wagers):
            self._play(self._game, step)

    def _new_game(self) -> CrapsGame:
        return CrapsGame(self._config, partial(place_of, config=self._config))

    def _move_point(self, game: CrapsGame, step: Step, is_seven: bool) -> None:
        point = game.table.point
        expected = self._play(game, step)
        if expected is None:
            return
        step.facts |= {"point_before": point, "point": game.table.point}
        is_seven_out = is_seven and point is not None
        step.ends_hand = is_seven_out and not step.voided_by
        if self._knows_wagers:
            step.disagreement = difference(expected, step)
            step.standing = [
                {"spot": spot, "wager": name, "stake": wager.stake}
                | {"level": level_in(self._config, name, wager.level)}
                for (spot, name), wager in sorted(game.table.wagers.items())
            ]
            step.progress = {place: each.progress for place, each in game.table.wagers.items()}
        elif is_seven_out:
            self._game, self._knows_wagers = self._new_game(), True


def roll_in_words(roll: dict[str, Any]) -> str:
    first, second = roll["dice"]
    return f"roll {first}-{second} ({first + second}), {_meaning(roll, first + second)}"


def point_in_words(step: dict[str, Any]) -> str:
    if "point" not in step:
        return "point unknown"
    return f"point {step['point']}" if step["point"] else "come-out"


def _meaning(roll: dict[str, Any], total: int) -> str:
    if "point" not in roll or roll["point"] == roll["point_before"]:
        return point_in_words(roll)
    if roll["point"]:
        return "sets the point"
    return "seven-out" if total == 7 else "makes the point"
