"""What each craps wager must say about itself. The table and the odds need nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic, TypeVar

from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import Throw

Progress = TypeVar("Progress", bound=Hashable)


class WagerRule(ABC, Generic[Progress]):
    """Pure functions over a wager's progress, an immutable record of what it has collected."""

    name: str
    title: str
    counts: str  # what a level is a count of
    top_level: int
    games: tuple[str, ...] = ("craps", "crapless")  # that may offer it
    windows: tuple[Window, ...]  # the default first, then any house options
    depends_on_point: bool  # if not, its odds are the same in craps and crapless
    start: Progress

    @abstractmethod
    def advance(self, progress: Progress, throw: Throw) -> Progress:
        """The progress once `throw` is counted."""

    @abstractmethod
    def level(self, progress: Progress) -> int:
        """The count that the paytable is read by."""

    @abstractmethod
    def is_ended_by(self, throw: Throw) -> bool:
        """Whether `throw` settles the wager however far it has come."""

    def settles(self, advanced: Progress, throw: Throw) -> bool:
        """Whether the wager is over, given its progress with `throw` already counted."""
        return self.is_ended_by(throw) or self.level(advanced) == self.top_level
