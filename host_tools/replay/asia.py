"""Asia Poker in a replay: the start, each seat's cards or declaration, and a round's end."""

from collections import deque
from functools import partial
from typing import Any

from firmware import commands
from firmware.cards import DEALER, JOKER, hand_text
from host_tools.audit.asia import AsiaGame
from host_tools.journal.events import level_of, place_of
from host_tools.journal.rounds import Rounds
from host_tools.replay.disagreement import difference
from host_tools.replay.model import Step, is_play
from host_tools.rules import Config, Refusal
from host_tools.rules.asia import describe_setting

_ENDINGS = (commands.SETTLE, commands.MISDEAL)


class AsiaFollower:
    """After a gap, the rules pick the game up again at the next round."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._wheel = config["wagers"][0].get("wheel", "lowest")
        self._game: AsiaGame | None = self._new_game()
        self._resumed = False
        self._rounds: Rounds[Step] = Rounds()
        self._endings: deque[Step] = deque()  # those that a void could still undo

    def first_voidable(self) -> int | None:
        oldest = self._rounds.oldest()
        return oldest.entry.number if oldest else None

    def lose_track(self) -> None:
        self._game = None
        self._resumed = True
        self._rounds = Rounds()

    def follow(self, step: Step) -> None:
        step.facts |= self._facts(step)
        self._mark_ending(step)
        if self._game and is_play(step):
            self._apply(self._game, step)
        if self._game is None and step.ends_hand:
            self._game = self._new_game()

    def _new_game(self) -> AsiaGame:
        return AsiaGame(self._config, partial(place_of, config=self._config))

    def _mark_ending(self, step: Step) -> None:
        if taken_back := self._rounds.take(step.kind, step):
            step.takes_back = taken_back[0].entry.number
            for each in taken_back:
                each.voided_by = step.entry.number
            # The voided round goes on, so a misdeal since then is a part of its story.
            while self._endings and self._endings[-1].entry.number >= step.takes_back:
                self._endings.pop().ends_hand = False
        elif step.kind in _ENDINGS:
            step.ends_hand = True
            self._endings.append(step)
            while self._endings[0].entry.number < (self.first_voidable() or step.entry.number):
                self._endings.popleft()

    def _apply(self, game: AsiaGame, step: Step) -> None:
        try:
            # Whether the key was on is for the audit to say.
            step.disagreement = difference(game.play(step.entry.record, key_on=True), step)
        except Refusal as refusal:
            # A void may fairly reach back to before the rules picked the game up again.
            if not (self._resumed and step.kind == commands.VOID):
                step.disagreement = f"the host's rules refuse this: {refusal}"
            self._game, self._resumed = None, True

    def _facts(self, step: Step) -> dict[str, Any]:
        match step.kind, step.entry.record.fields:
            case commands.SHAKE, dice:
                return {"dice": dice}
            case commands.HAND, [seat, *cards]:
                return _seat(seat) | self._setting(cards)
            case commands.DECLARE, [seat, won, bonus]:
                return _seat(seat) | {"won": bool(won), "bonus": level_of("asia-bonus", bonus)}
            case commands.SURRENDER, [seat]:
                return _seat(seat)
        return {}

    def _setting(self, cards: list[int]) -> dict[str, Any]:
        if max(cards) > JOKER or len(set(cards)) < len(cards):
            return {"cards": f"{cards}, which no deck holds"}
        setting = describe_setting(cards, self._wheel)
        return {
            "cards": hand_text(cards),
            "classes": list(setting.class_names),
            "foul": setting.foul,
            "bonus": level_of("asia-bonus", setting.bonus_level),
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
