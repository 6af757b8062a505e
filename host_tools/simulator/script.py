"""Plays a script on a simulated table, through its authenticated link."""

from collections.abc import Iterator

from firmware.journal.records import Record
from firmware.language.lines import REPORTS, words_of
from firmware.refusals import Refusal
from host_tools.journal.events import Event, events_of
from host_tools.link.client import Link
from host_tools.link.table_sync import TableSync
from host_tools.simulator.faults import Impossible, lock_shown
from host_tools.simulator.hands import Hands, split_line
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database

_COMMIT_RECORDS = 500
# After any other, the table may have restarted or lost its host.
_KEEP_THE_SESSION = ("key", "door", "chip", "press", "throw", "look")
_UNPLUGGED = "the host is unplugged: only sim lines reach the table, until sim plug"


class ScriptPlayer:
    def __init__(self, table: SimulatedTable, database: Database) -> None:
        self._table = table
        self._database = database
        self._config = table.table.config()
        self._hands = Hands(table)
        self._committed = 0
        self._boots = table.look().boots
        self._lock = ""  # what a locked table's display says
        self._sync = self._connect()
        self._sync.set_clock()

    def play(self, line: str) -> Iterator[Event]:
        """Carry out one line, and yield what came of it."""
        if not (words := split_line(line)):
            return
        if words[0] == "sim":
            yield from self._simulate(words[1:])
        elif not self._table.host_plugged:
            yield {"type": "refused", "reason": _UNPLUGGED, "code": "simulator"}
        elif self._lock:
            yield {"type": "refused", "reason": f"LOCKED {self._lock}", "code": "locked"}
        elif words[0] in REPORTS:
            yield from self._report(" ".join(words))
            return
        elif refusal := self._sync.link.command(" ".join(words)):
            yield {"type": "refused", "reason": str(refusal), "code": refusal.code}
        yield from self.new_events()

    def new_events(self) -> Iterator[Event]:
        if not self._is_linked():
            return
        for number, raw in self._sync.catch_up():
            for event in events_of(Record(raw), self._config):
                yield event | {"record": number}
        if self._sync.cursor.number - self._committed >= _COMMIT_RECORDS:
            self._commit()

    def finish(self) -> None:
        """Store all that is left, with the table's signed head if it can be reached."""
        if self._is_linked():
            self._sync.take_statement()

    def _is_linked(self) -> bool:
        return self._table.host_plugged and not self._lock

    def _commit(self) -> None:
        self._sync.commit()
        self._committed = self._sync.cursor.number

    def _connect(self) -> TableSync:
        key = self._table.folder.key()
        return TableSync(Link(self._table.link_line, lambda _: key), self._database)

    def _simulate(self, words: list[str]) -> Iterator[Event]:
        was_linked = self._is_linked()
        if was_linked and words and words[0] not in _KEEP_THE_SESSION:
            self._commit()
        try:
            if seen := self._hands.do(words):
                yield {"type": "report", "text": seen}
        except Impossible as reason:
            yield {"type": "refused", "reason": str(reason), "code": "simulator"}
        view = self._table.look()
        restarted, self._boots = view.boots != self._boots, view.boots
        self._lock = lock_shown(view)
        if restarted and self._lock:
            yield {"type": "report", "text": f"LOCKED {self._lock}"}
        if self._is_linked():
            if restarted or not was_linked:
                self._sync = self._connect()
            # After a wait the table's time is ahead, and to set it would be a step back.
            if restarted and words[0] != "wait":
                self._sync.set_clock()
            self._sync.link.poll()

    def _report(self, line: str) -> Iterator[Event]:
        """Reports come as text from the console, as they would to a technician."""
        typed = line.encode(errors="replace")
        try:
            # The console would act on a control character, and leave half a line for the next.
            words_of(typed)
        except Refusal as error:
            yield {"type": "refused", "reason": error.words, "code": error.code}
            return
        self._console_output()
        self._table.usb.write(typed + b"\r")
        # Between the echo of the line and the next prompt.
        lines = self._console_output().decode(errors="replace").split("\r\n")[1:-1]
        if lines and lines[0].startswith("refused: "):
            yield {
                "type": "refused",
                "reason": lines[0].removeprefix("refused: "),
                "code": "console",
            }
        else:
            yield {"type": "report", "text": "\n".join(lines)}

    def _console_output(self) -> bytes:
        link = self._sync.link
        if link.line is not self._table.usb:
            return b"".join(iter(lambda: self._table.usb.read(0), b""))
        while link.listen(0):
            pass
        return link.take_text()
