"""Asks a table itself where its journal ends. Nothing is acknowledged, so it forgets nothing."""

from dataclasses import dataclass

from host_tools.journal.statement import Statement
from host_tools.link.client import Line, Link
from host_tools.link.salvage import salvage
from host_tools.store.database import Cursor
from host_tools.store.keys import KeyStore


@dataclass(frozen=True)
class LiveTable:
    """A statement signed for this very session, and the records that no host has acknowledged."""

    key_id: str
    statement: Statement
    records: list[tuple[int, bytes]]


def ask_table(line: Line, keys: KeyStore) -> LiveTable:
    link = Link(line, keys.get)
    result = salvage(link, lambda _: None, Cursor())
    return LiveTable(link.key_id, result.statement, result.added)
