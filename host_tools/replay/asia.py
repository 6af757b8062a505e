"""Asia Poker in a replay: the start, each seat's cards or declaration, and a round's end."""

from functools import partial
from typing import Any

from firmware import commands
from firmware.cards import DEALER, JOKER, hand_text
from firmware.journal.records import Record
from host_tools.audit.asia import AsiaGame
from host_tools.journal.events import dice_of, level_in, place_of
from host_tools.replay.follower import Follower, difference
from host_tools.replay.model import Step, is_play
from host_tools.rules import Config
from host_tools.rules.asia import describe_setting

_ENDINGS = (commands.SETTLE, commands.MISDEAL)


class AsiaFollower(Follower):
    """After a gap, the rules pick the game up again at the next round."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._wheel = config["wagers"][0].get("wheel", "lowest")
        self._game: AsiaGame | None = self._new_game()
        self._reopened_until = 0  # the last void known to reach back over this point

    def lose_track(self) -> None:
        super().lose_track()
        self._game = None

    def follow(self, step: Step) -> None:
        step.facts |= self._facts(step.entry.record)
        if self._game and is_play(step) and (expected := self._play(self._game, step)) is not None:
            step.disagreement = difference(expected, step)
        if step.kind in _ENDINGS:
            # A voided round goes on, so a misdeal before the void is a part of its story.
            self._reopened_until = max(self._reopened_until, step.voided_by or 0)
            step.ends_hand = step.entry.number > self._reopened_until
            self._game = self._game or self._new_game()

    def _new_game(self) -> AsiaGame:
        return AsiaGame(self._config, partial(place_of, config=self._config))

    def _facts(self, record: Record) -> dict[str, Any]:
        match record.kind:
            case commands.SHAKE:
                return {"dice": dice_of(record)}
            case commands.HAND:
                return _seat(record.seat) | self._setting(record.cards())
            case commands.DECLARE:
                bonus = level_in(self._config, "asia-bonus", record.bonus)
                return _seat(record.seat) | {"won": bool(record.won), "bonus": bonus}
            case commands.SURRENDER:
                return _seat(record.seat)
        return {}

    def _setting(self, cards: list[int]) -> dict[str, Any]:
        if max(cards) > JOKER or len(set(cards)) < len(cards):
            return {"cards": f"{cards}, which no deck holds"}
        setting = describe_setting(cards, self._wheel)
        return {
            "cards": hand_text(cards),
            "classes": list(setting.class_names),
            "foul": setting.foul,
            "bonus": level_in(self._config, "asia-bonus", setting.bonus_level),
        }


def _seat(seat: int) -> dict[str, int]:
    """The dealer has no spot, and so stays in view whichever spot is asked for."""
    return {"seat": seat} if seat == DEALER else {"seat": seat, "spot": seat}


def hand_in_words(hand: dict[str, Any]) -> str:
    seat = hand["seat"]
    words = f"{f'seat {seat}' if seat else 'dealer'}: {hand['cards']}"
    if "classes" in hand:
        words += f"\n {' / '.join(hand['classes'])}{', FOUL' if hand['foul'] else ''}"
        words += _bonus_in_words(hand) if seat else ""
    return words


def declaration_in_words(step: dict[str, Any]) -> str:
    result = "a win" if step["won"] else "a loss"
    return f"seat {step['seat']}: DECLARED {result}{_bonus_in_words(step)}"


def _bonus_in_words(step: dict[str, Any]) -> str:
    return "" if step["bonus"] == "none" else f"\n bonus class {step['bonus']}"
