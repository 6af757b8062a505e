"""The commands of an Asia Poker table."""

from firmware import commands
from firmware.cards import BONUS_CLASSES, DEALER, JOKER, RANKS, SUITS
from firmware.games.game import Game
from firmware.language.fields import die_faces, no_fields, whole_number
from firmware.refusals import Refusal


def _seat(game: Game, words: list[str]) -> list[int]:
    return [whole_number(words[0], "a seat", 1, game.spots)]


def _card(word: str) -> int:
    if word == "jk":
        return JOKER
    rank = "T" if word[:-1] == "10" else word[:-1].upper()
    if len(rank) != 1 or rank not in RANKS or word[-1] not in SUITS:
        raise Refusal("not-a-card", word)
    return 4 * RANKS.index(rank) + SUITS.index(word[-1])


def _hand(game: Game, words: list[str]) -> list[int]:
    parts = [part.split() for part in " ".join(words[1:]).split("/")]
    if [len(part) for part in parts] != [4, 2, 1]:
        raise Refusal("usage", "hand", "a seat or dealer, then four cards / two / one")
    seat = [DEALER] if words[0] == "dealer" else _seat(game, words)
    return seat + [_card(word) for part in parts for word in part]


def _declare(game: Game, words: list[str]) -> list[int]:
    if not 2 <= len(words) <= 3 or words[1] not in ("win", "lose"):
        raise Refusal("usage", "declare", "a seat, win or lose, and perhaps a bonus class")
    [seat] = _seat(game, words)
    fields = [seat, int(words[1] == "win")]
    if len(words) == 2:
        if len(game.wagers) > 1 and game.wagers[1].stakes[seat - 1]:
            raise Refusal("class-needed")
        return fields + [0]
    if words[2] not in BONUS_CLASSES:
        raise Refusal("not-a-class", words[2])
    return fields + [BONUS_CLASSES.index(words[2])]


VERBS = {
    "shake": (commands.SHAKE, "FACE FACE FACE", die_faces),
    "draw": (commands.DRAW, "", no_fields),
    "hand": (commands.HAND, "SEAT CARDS...", _hand),
    "declare": (commands.DECLARE, "SEAT RESULT...", _declare),
    "surrender": (commands.SURRENDER, "SEAT", _seat),
    "settle": (commands.SETTLE, "", no_fields),
    "misdeal": (commands.MISDEAL, "", no_fields),
}
