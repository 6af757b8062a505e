"""Reads the words of a line into a command's fields."""

from firmware import const
from firmware.games.game import Game
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence


def whole_number(word: str, what: str, low: int, high: int) -> int:
    if word.isdigit() and low <= int(word) <= high:
        return int(word)
    raise Refusal("out-of-range", what, low, high, word)


def one_of(word: str, what: str, choices: "Sequence[str]") -> int:
    if word not in choices:
        raise Refusal("not-one-of", what, ", ".join(choices))
    return choices.index(word)


def no_fields(game: Game, words: list[str]) -> list[int]:
    return []


def die_faces(game: Game, words: list[str]) -> list[int]:
    return [whole_number(word, "a die's face", 1, 6) for word in words]
