"""Which of an Asia Poker table's records a void takes back."""

from collections import deque
from typing import Generic, TypeVar

from firmware import commands
from host_tools.rules.asia.table import VOID_DEPTH

Item = TypeVar("Item")


class Rounds(Generic[Item]):
    """Holds one item of the caller's for each `settle` and `surrender` that a void can reach."""

    def __init__(self) -> None:
        self._settled: deque[tuple[Item, list[Item]]] = deque(maxlen=VOID_DEPTH)
        self._surrenders: list[Item] = []  # of the round under way

    def take(self, kind: int, item: Item) -> list[Item]:
        """For a void, returns the last settle, then the surrenders of the round that it ends."""
        if kind == commands.SURRENDER:
            self._surrenders.append(item)
        elif kind == commands.SETTLE:
            self._settled.append((item, self._surrenders))
            self._surrenders = []
        elif kind == commands.MISDEAL:
            self._surrenders = []
        elif kind == commands.VOID and self._settled:
            ended = self._surrenders
            settle, self._surrenders = self._settled.pop()
            return [settle, *ended]
        return []

    def oldest(self) -> Item | None:
        """Everything before this one is final."""
        return self._settled[0][0] if self._settled else None
