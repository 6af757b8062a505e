"""Tells two tables with one name from one table that was given a new journal."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from host_tools.store.database import Database, Journal
from host_tools.store.timeline import Entry, table_names, timeline


class _Stretch(NamedTuple):
    """The time for which a journal bore a name."""

    start: int
    end: int
    first_game: str
    last_game: str


def title_of(name: str, key_id: str) -> str:
    """What a table is called while another has its name. No name holds a bracket."""
    return f"{name} ({key_id[:8]})"


def shared_names(database: Database) -> set[str]:
    """Those whose journals were in use at the same time, or follow one another at another game."""
    journals = database.journals()
    bearers = defaultdict(list)
    for journal in journals if len(journals) > 1 else ():
        for name in table_names(database, journal):
            bearers[name].append(journal)
    return {
        name
        for name, its_journals in bearers.items()
        if len(its_journals) > 1
        and not _in_turn([_stretch(database, each, name) for each in its_journals])
    }


def _in_turn(stretches: list[_Stretch | None]) -> bool:
    return all(
        earlier.end <= later.start and earlier.last_game == later.first_game
        for earlier, later in pairwise(sorted(filter(None, stretches)))
    )


def _stretch(database: Database, journal: Journal, name: str) -> _Stretch | None:
    """None if no clock dates it, and so nothing says that it is another table's."""
    found = None
    for item in timeline(database, journal):
        if isinstance(item, Entry) and item.table == name and (time := item.time) is not None:
            game = item.config["game"]
            start, end, first_game, _ = found or _Stretch(time, time, game, game)
            found = _Stretch(min(start, time), max(end, time), first_game, game)
    return found
