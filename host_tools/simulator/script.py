"""Plays a script on a simulated table, through its authenticated link."""

import re
from collections.abc import Iterator

from firmware.journal.records import Record
from firmware.language.lines import REPORTS, words_of
from firmware.refusals import Refusal
from host_tools.journal.events import Event, events_of
from host_tools.link.client import Link
from host_tools.link.table_sync import TableSync
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database

_COMMIT_RECORDS = 500
_MOST_WORDS = 1000  # the table refuses far fewer, and millions would fill the memory
_LONGEST_WAIT_SECONDS = 3600
_SIM_USAGE = (
    "sim takes: key on|off, power-cycle, door open|shut, chip SPOT WAGER on|off, "
    "press KEYS, throw FACES, or wait SECONDS"
)


class ScriptPlayer:
    def __init__(self, table: SimulatedTable, database: Database) -> None:
        self._table = table
        self._database = database
        self._config = table.table.config()
        self._committed = 0
        self._sync = self._connect()

    def play(self, line: str) -> Iterator[Event]:
        """Carry out one line, and yield what came of it."""
        words = line.replace("\ufeff", "").partition("#")[0].lower().split(maxsplit=_MOST_WORDS)
        del words[_MOST_WORDS:]
        if not words:
            return
        if words[0] in REPORTS:
            yield from self._report(" ".join(words))
            return
        if words[0] == "sim":
            if reason := self._simulate(words[1:]):
                yield {"type": "refused", "reason": reason, "code": "simulator"}
            self._sync.link.poll()
        elif refusal := self._sync.link.command(" ".join(words)):
            yield {"type": "refused", "reason": str(refusal), "code": refusal.code}
        yield from self.new_events()

    def new_events(self) -> Iterator[Event]:
        for number, raw in self._sync.catch_up():
            for event in events_of(Record(raw), self._config):
                yield event | {"record": number}
        if self._sync.cursor.number - self._committed >= _COMMIT_RECORDS:
            self._sync.commit()
            self._committed = self._sync.cursor.number

    def finish(self) -> None:
        """Store all that is left, with the table's signed head."""
        self._sync.take_statement()

    def _connect(self) -> TableSync:
        key = self._table.folder.key()
        sync = TableSync(Link(self._table.link_line, lambda _: key), self._database)
        sync.set_clock()
        return sync

    def _simulate(self, words: list[str]) -> str | None:
        table = self._table
        match words:
            case ["key", "on" | "off" as position]:
                table.turn_key(position == "on")
            case ["door", "open" | "shut" as position]:
                table.set_door(position == "open")
            case ["power-cycle"]:
                self._sync.commit()
                table.power_cycle()
                self._sync = self._connect()
            case ["chip", spot, wager, "on" | "off" as position]:
                if spot not in [str(each + 1) for each in range(table.table.spots)]:
                    return f"a spot is 1 to {table.table.spots}, not '{spot[:20]}'"
                if wager not in [each.name for each in table.table.wagers]:
                    return f"no wager '{wager[:20]}' here"
                table.set_sensor(int(spot), wager, position == "on")
            case ["press", *keys] if re.fullmatch(r"[0-9a-e*]{1,40}", "".join(keys)):
                # A script cannot hold the key "#", which would start a comment.
                table.press("".join(keys).upper().replace("E", "#"))
            case ["throw", *faces] if re.fullmatch(r"[1-6]( [1-6]){0,2}", " ".join(faces)):
                return self._throw([int(face) for face in faces])
            case ["wait", seconds] if re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})?", seconds):
                if float(seconds) > _LONGEST_WAIT_SECONDS:
                    return f"a wait is at most {_LONGEST_WAIT_SECONDS} seconds"
                table.wait(round(float(seconds) * 1000))
            case _:
                return _SIM_USAGE
        return None

    def _throw(self, faces: list[int]) -> str | None:
        if self._table.table.hardware_settings.shaker == "none":
            return "this table has no shaker"
        dice = 3 if self._config["game"] == "asia-poker" else 2
        if len(faces) != dice:
            return f"this table throws {dice} dice"
        return self._table.throw(faces)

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
