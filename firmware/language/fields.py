"""Reads the words of a line into a command's fields."""

from firmware.games.game import Game
from firmware.refusals import Refusal


def whole_number(word: str, what: str, low: int, high: int) -> int:
    if word.isdigit() and low <= int(word) <= high:
        return int(word)
    raise Refusal("out-of-range", what, low, high, word)


def no_fields(game: Game, words: list[str]) -> list[int]:
    return []


def die_faces(game: Game, words: list[str]) -> list[int]:
    return [whole_number(word, "a die's face", 1, 6) for word in words]
