"""What the audit needs of a game, and the games that it knows."""

from collections.abc import Callable
from typing import Protocol

from firmware.journal.records import Record
from host_tools.audit.craps import CrapsGame
from host_tools.audit.payouts import Place
from host_tools.rules import Config, Outcome


class Game(Protocol):
    def any_live(self) -> bool: ...
    def play(self, record: Record) -> list[Outcome]:
        """What the record's command should have done to money. Raises Refusal."""


# Each is made from the configuration, and a function that turns a slot into a place.
GAMES: dict[str, Callable[[Config, Callable[[int], Place]], Game]] = {
    "craps": CrapsGame,
    "crapless": CrapsGame,
}
