"""What the audit needs of a game, and the games that it knows."""

from collections.abc import Callable
from typing import Protocol

from firmware.journal.records import Record
from host_tools.audit.asia import AsiaGame
from host_tools.audit.craps import CrapsGame
from host_tools.audit.places import Place
from host_tools.rules import AsiaTable, Config, CrapsTable, Outcome
from host_tools.rules.craps.phase import Phase

Puck = tuple[Phase, bool]  # and whether betting is closed


class Game(Protocol):
    seat_by_seat: bool  # it settles and pays in the seats' order, and not losses first

    puck: Puck | None  # what outlasts a new configuration, if anything does

    @property
    def table(self) -> AsiaTable | CrapsTable: ...
    def any_live(self) -> bool: ...
    def stake_at(self, place: Place) -> int:
        """0 where no wager stands."""

    def play(self, record: Record, key_on: bool) -> list[Outcome]:
        """What the record's command should have done to money. Raises Refusal."""

    def is_as_new(self) -> bool:
        """After a roll or settle: whether only a void can make the past matter."""

    def is_new_after(self, record: Record) -> bool:
        """In place of `play` while the state is unknown: whether this record makes it certain."""


# Each is made from the configuration, and a function that turns a slot into a place.
GAMES: dict[str, Callable[[Config, Callable[[int], Place]], Game]] = {
    "craps": CrapsGame,
    "crapless": CrapsGame,
    "asia-poker": AsiaGame,
}
