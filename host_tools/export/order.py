"""The records that move money, in the order in which the database came to know of them.

That order only ever grows at its end, whatever the pace of each table, and when a gap is filled.
"""

import sqlite3
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import closing
from heapq import heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from firmware import commands
from host_tools.errors import UserError
from host_tools.journal.events import CASHIER
from host_tools.rules import Config
from host_tools.store.database import Database, Journal
from host_tools.store.timeline import Gap, timeline

_MONEY_IN_FIELDS = (*CASHIER, commands.RESTAKE, commands.WRITE_OFF, commands.HAND_PAY)
_NEVER = 2**63 - 1


class Arrived(NamedTuple):
    config: Config
    journal: str
    number: int
    raw: bytes
    time: int | None
    estimated: bool
    dealer: int | None
    supervisor: int | None
    login: str | None


def in_order(database: Database, on_gap: Callable[[Gap], None]) -> Iterator[Arrived]:
    """Read it inside a snapshot. SQLite sorts in a temporary file, so memory stays bounded."""
    configs: list[Config] = []

    def unsorted(journal: Journal) -> Iterator[tuple[object, ...]]:
        arrival_of = _readable_from(database, journal)
        for entry in timeline(database, journal):
            if isinstance(entry, Gap):
                on_gap(entry)
            elif (
                entry.record.outcomes or entry.record.moves or entry.record.kind in _MONEY_IN_FIELDS
            ):
                if not configs or configs[-1] is not entry.config:
                    configs.append(entry.config)
                number, duty = entry.number, entry.duty
                yield (
                    *(arrival_of(number), len(configs) - 1, journal.key_id, number),
                    *(database.record(journal.id, number), entry.time, entry.estimated),
                    *(duty.dealer, duty.supervisor, duty.login),
                )

    with closing(sqlite3.connect("")) as sorter:
        columns = ", ".join(Arrived._fields)
        sorter.execute(f"CREATE TABLE found (arrival, {columns})")
        insert = f"INSERT INTO found VALUES (?{', ?' * len(Arrived._fields)})"
        for journal in database.journals():
            sorter.executemany(insert, unsorted(journal))
        for config, *rest in sorter.execute(
            f"SELECT {columns} FROM found ORDER BY arrival, number"
        ):
            yield Arrived(configs[config], *rest)


def _readable_from(database: Database, journal: Journal) -> Callable[[int], int]:
    """A record counts once a configuration to read it by has come: any before it, or a copy."""
    runs = database.arrivals(journal.id)
    own, of_config = _Arrivals(journal, runs), _Arrivals(journal, runs)
    configs = [(n, of_config.of(n), raw[2] >> 2) for n, raw in database.configs(journal.id)]
    numbers = [number for number, _, _ in configs]
    before = accumulate((arrival for _, arrival, _ in configs), min, initial=_NEVER)
    ahead = [at if kind == commands.CONFIG_COPY else _NEVER for _, at, kind in configs]
    readable = list(map(min, before, [*ahead, _NEVER]))
    return lambda number: max(own.of(number), readable[bisect(numbers, number)])


class _Arrivals:
    """Ask for rising numbers. A record that was lost and came again counts from the last time."""

    def __init__(self, journal: Journal, runs: list[tuple[int, int, int]]) -> None:
        self._journal = journal
        self._ahead = sorted(runs, reverse=True)
        self._begun: list[tuple[int, int]] = []

    def of(self, number: int) -> int:
        while self._ahead and self._ahead[-1][0] <= number:
            _, last, arrival = self._ahead.pop()
            heappush(self._begun, (-arrival, last))
        while self._begun and self._begun[0][1] < number:
            heappop(self._begun)
        if not self._begun:
            raise UserError(
                f"No sync stored record {number} of journal {self._journal.key_id}: "
                "the database was edited. Restore it from a backup."
            )
        return -self._begun[0][0]
