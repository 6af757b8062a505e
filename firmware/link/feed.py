"""Reports each new journal record on the console: only what is durable, and never in a hurry."""

from firmware import const
from firmware.language.wording import record_lines
from firmware.link.console import Console
from firmware.link.host_link import HostLink
from firmware.table.table import Table

# With nobody reading the console, the feed falls this far behind and then skips ahead.
_MAX_BEHIND = const(200)


class Feed:
    def __init__(self, table: Table, console: Console, link: HostLink | None) -> None:
        """While a `link` on the same line streams the records, the feed does not repeat them."""
        self._link = link
        self._table = table
        self._console = console
        self._skip()

    def _skip(self) -> None:
        journal = self._table.journal
        self._number = journal.number
        self._position = journal.position

    def poll(self) -> None:
        journal = self._table.journal
        behind = journal.number - self._number
        if behind and self._link and self._link.streaming:
            self._skip()
            return
        if not behind or self._console.has_news():
            return
        try:
            found = behind <= _MAX_BEHIND and journal.read(self._number + 1, self._position)
        except MemoryError:  # for a long record's text, in a full heap
            found = None
        if not found:
            self._console.announce(iter([f"({behind} records are in the journal but not shown)"]))
            self._skip()
            return
        self._number += 1
        self._position = (self._position + found[1]) % journal.ring.size
        self._console.announce(record_lines(self._table.ledger.game, self._number, found[0]))
