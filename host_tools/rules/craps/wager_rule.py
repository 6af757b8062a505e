"""Plays a description: counts what a wager has collected, and reads its level from the counts."""

from collections import Counter
from functools import cache, lru_cache

from host_tools.rules.craps.description import Description, events_of
from host_tools.rules.craps.throw import Throw

# How often each event that the wager needs has come since it was placed, up to the most it needs.
Progress = tuple[int, ...]

_LEVELS_KEPT = 2**14  # all of Hot Roller's
_COUNTS = {"hot-roller": "numbers", "sharp-shooter": "points", "fire": "different points"}
_COUNTS |= dict.fromkeys(("small", "tall", "all"), "totals")


class WagerRule:
    """Pure functions over a wager's progress."""

    def __init__(self, description: Description, awards: tuple[tuple[int, int], ...]) -> None:
        """`awards` has each paid marker's level and the stakes that it returns, if paid by name."""
        self.description = description
        self.counts = _COUNTS.get(description.name, "markers")  # what a level is a count of
        self.top_level = len(description.markers)
        self._needed: Counter[str] = Counter()
        for marker in description.markers:
            self._needed |= Counter(dict(marker.needs))
        self._most = tuple(self._needed.values())
        self._numbers = set(range(1, self.top_level + 1))
        self._needs = [
            (number, list(self._needed).index(event), times)
            for number, marker in enumerate(description.markers, 1)
            for event, times in marker.needs
        ]
        self.start: Progress = (0,) * len(self._needed)
        self._paid = {level for level, _ in awards}
        self._final = {self.top_level}
        if description.by_name:
            best = max(stakes for _, stakes in awards)
            self._final = {level for level, stakes in awards if stakes == best}
        # An audit asks these for every roll.
        self._counted = cache(self._counted_by)
        self.level = lru_cache(_LEVELS_KEPT)(self._level)

    def advance(self, progress: Progress, throw: Throw) -> Progress:
        """The progress once `throw` is counted. The very same object if it adds nothing."""
        for at in self._counted(throw):
            if progress[at] < self._most[at]:
                progress = (*progress[:at], progress[at] + 1, *progress[at + 1 :])
        return progress

    def is_ended_by(self, throw: Throw) -> bool:
        """Whether `throw` settles the wager however far it has come."""
        return throw.total == 7 if self.description.ends == "seven" else throw.is_seven_out

    def settles(self, advanced: Progress, throw: Throw) -> bool:
        """Whether the wager is over, given its progress with `throw` already counted."""
        return self.is_ended_by(throw) or self.level(advanced) in self._final

    def _counted_by(self, throw: Throw) -> list[int]:
        return [at for at, event in enumerate(self._needed) if event in events_of(throw)]

    def _level(self, progress: Progress) -> int:
        lacking = {number for number, at, times in self._needs if progress[at] < times}
        complete = self._numbers - lacking
        return max(complete & self._paid, default=0) if self.description.by_name else len(complete)


rule_for = lru_cache(maxsize=16)(WagerRule)  # so that its levels are worked out once
