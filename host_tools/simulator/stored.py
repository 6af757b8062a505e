"""A simulated table's FRAM, opened on the host as the table's next boot would open it."""

from firmware import commands
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.recovery import recover
from firmware.ledger.ledger import FAULTS, KEY_ON
from firmware.mac import Mac
from host_tools.simulator.folder import TableFolder


class Stored:
    """A copy, only for arranging a fault: a real host may hold the table's one port."""

    def __init__(self, folder: TableFolder) -> None:
        self.cells = bytearray(folder.fram.read_bytes())
        self.size = len(self.cells)
        key = Mac(folder.key())
        self.journal, self._checkpoints = Journal(self, key), Checkpoints(self, key)
        self.ledger = recover(self.journal, self._checkpoints)

    def has_fault(self, code: int) -> bool:
        return bool(self.ledger.status[FAULTS] >> code & 1)

    def fill(self, free_bytes: int) -> None:
        """Add turns of the key, which move no money, until less than this much room is left."""
        journal, ledger, turn = self.journal, self.ledger, commands.Command()
        for _ in ("one copy", "the other"):  # which frees all that a host has acknowledged
            self._checkpoints.save(journal, ledger)
        while journal.free() >= free_bytes:
            for _ in ("over", "back"):
                turn.set(commands.KEY, commands.TABLE, 1 - ledger.status[KEY_ON])
                journal.append(turn, ledger.apply(turn, journal.number + 1, journal.position), 0)
        self._checkpoints.save(journal, ledger)

    def read(self, address: int, into: bytearray | memoryview) -> None:
        raw = memoryview(into).cast("B")
        raw[:] = self.cells[address : address + len(raw)]

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        raw = bytes(data)
        self.cells[address : address + len(raw)] = raw
