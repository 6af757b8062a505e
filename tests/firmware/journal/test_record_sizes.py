"""The journal's own buffer is short, so the longest records take another path."""

import pytest

from firmware import commands
from firmware.commands import MAX_FIELDS, Command
from firmware.games.blocks import SMALL_INT_LIMIT, cells
from firmware.journal import records
from firmware.journal.creation import check_size
from firmware.journal.journal import Journal
from firmware.journal.storage import CHECKPOINT_BYTES
from firmware.ledger.ledger import Ledger
from firmware.mac import Mac
from firmware.outcomes import REVERSAL, Outcomes
from tests.support.tables import table_file

MOST = SMALL_INT_LIMIT - 1


class Cells:
    size = 128 * 1024

    def __init__(self):
        self.cells = bytearray(self.size)

    def read(self, address, into):
        into[:] = self.cells[address : address + len(into)]

    def write(self, address, data):
        self.cells[address : address + len(data)] = data


@pytest.mark.parametrize("count", [0, 33, 34, 192])
def test_the_widest_numbers_fit_and_read_back(count):
    outcomes = Outcomes(count)
    for row in range(count):
        outcomes.add(REVERSAL, 95, 15, MOST - row, MOST, 15)
    command = Command().set(commands.HAND, commands.HOST)
    command.fields = [MOST] * MAX_FIELDS
    journal = Journal(Cells(), Mac(b"key"))
    journal.append(command, outcomes, MOST)
    record, length = journal.read(1, 0)
    assert record.outcomes == outcomes.rows()
    assert length == records.most_bytes(command, outcomes)


def test_a_record_too_long_to_read_back_is_not_written():
    memory = Cells()
    command = Command().set(commands.CONFIG, commands.TABLE)
    command.text = b"x" * records.MAX_BYTES
    with pytest.raises(OSError, match="no room"):
        Journal(memory, Mac(b"key")).append(command, Outcomes(0), 0)
    assert not any(memory.cells)


def test_a_ledger_that_no_checkpoint_could_hold_is_refused(tmp_path):
    ledger = Ledger(table_file(tmp_path).config(), [], "")
    check_size(ledger)
    ledger.regions["more"] = cells(CHECKPOINT_BYTES // 4)

    with pytest.raises(ValueError, match="too large for the journal"):
        check_size(ledger)
