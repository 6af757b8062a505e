"""Practice mode: a bare Pico and one LED strip, with the journal in RAM and no money at stake."""

import io
import json
import os

from firmware import commands, const
from firmware.board.clock import Clock
from firmware.board.reference import Board
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.creation import create_journal
from firmware.journal.journal import Journal
from firmware.journal.recovery import recover
from firmware.journal.storage import RING_ADDRESS
from firmware.mac import KEY_BYTES, Mac
from firmware.startup.assembly import assemble
from firmware.startup.file_names import PRACTICE_FILE
from firmware.table.controller import Controller
from firmware.table.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Bytes = bytes | bytearray | memoryview

_PAGE_BYTES = const(1024)
_PAGES_KEPT = const(12)
_RING_BYTES = const(256 * 1024)


class ForgetfulMemory:
    """Looks as large as a FRAM, but keeps only the checkpoints and the ring's latest pages.

    Nothing reads further back than the console and recall, and those check what they find.
    """

    size = RING_ADDRESS + _RING_BYTES

    def __init__(self) -> None:
        self._pages: dict[int, bytearray] = {}
        self._ring_pages: list[int] = []

    def read(self, address: int, into: "bytearray | memoryview") -> None:
        wanted = len(bytes(into))
        data = b""
        while len(data) < wanted:
            number, start = divmod(address + len(data), _PAGE_BYTES)
            page = self._pages.get(number) or bytes(_PAGE_BYTES)
            data += page[start : start + wanted - len(data)]
        # `into` may hold cells, so it is filled as raw bytes.
        io.BytesIO(data).readinto(into)

    def write(self, address: int, data: "Bytes") -> None:
        rest = bytes(data)
        while rest:
            number, start = divmod(address, _PAGE_BYTES)
            part = rest[: _PAGE_BYTES - start]
            self._page(number)[start : start + len(part)] = part
            address += len(part)
            rest = rest[len(part) :]

    def _page(self, number: int) -> bytearray:
        if number not in self._pages:
            self._pages[number] = bytearray(_PAGE_BYTES)
            if number * _PAGE_BYTES >= RING_ADDRESS:
                self._ring_pages.append(number)
            if len(self._ring_pages) > _PAGES_KEPT:
                del self._pages[self._ring_pages.pop(0)]
        return self._pages[number]


class PracticeTable(Table):
    """It has no key, door or host, and takes no missing part for a fault."""

    practice = True

    def set_switches(self, key_on: bool, door_open: bool) -> None:
        if not self.key_on:
            super().set_switches(True, False)

    def set_fault(self, code: int, active: bool, detail: int = 0) -> None:
        pass

    def checkpoint(self) -> None:
        self.journal.acknowledge(self.journal.number, self.journal.position)
        super().checkpoint()


def start_practice(board: Board, clock: Clock) -> Controller:
    with open(PRACTICE_FILE) as file:
        settings = json.load(file)
    settings["config"].pop("staff", None)  # no host could enrol them
    key = Mac(os.urandom(KEY_BYTES))
    memory = ForgetfulMemory()
    create_journal(memory, key, settings["config"])
    journal = Journal(memory, key)
    checkpoints = Checkpoints(memory, key)
    table = PracticeTable(recover(journal, checkpoints), journal, checkpoints, clock)
    table.note_text(commands.PROGRAM, "practice")
    return assemble(board, table, settings["hardware"], key)
