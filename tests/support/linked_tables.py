"""Tables for the link's tests, and a look into their FRAM that does not go through the link."""

from firmware import commands
from firmware.commands import Command
from firmware.journal import records
from firmware.journal.bookmark import Bookmark
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.recovery import recover
from firmware.journal.storage import RING_ADDRESS
from firmware.mac import Mac
from host_tools.store.database import Database
from tests.support.people import host_link
from tests.support.tables import CRAPS

UART = CRAPS + '\n[hardware]\nlink = "uart"\n'
SMALL_FRAM = 128 * 1024


class Image:
    def __init__(self, folder):
        self.cells = bytearray(folder.fram.read_bytes())
        self.size = len(self.cells)

    def read(self, address, into):
        view = memoryview(into).cast("B")
        view[:] = self.cells[address : address + len(view)]

    def write(self, address, data):
        self.cells[address : address + len(bytes(data))] = bytes(data)


def fram_records(folder):
    """(number, bytes) of every record in a ring that has not wrapped."""
    image = Image(folder)
    last, _ = Bookmark(image).load()
    found, at = [], RING_ADDRESS
    for number in range(1, last + 1):
        length = records.stated_length(image.cells[at : at + 2])
        found.append((number, bytes(image.cells[at : at + length])))
        at += length
    return found


def stored_records(path):
    with Database(path) as database:
        return [row for journal in database.journals() for row in database.records(journal.id)]


def pad_journal(folder, count=10**6, leave_free=0, text=b""):
    """Lengthen a stopped table's journal with clocks, or names of dice, far sooner than play."""
    image, key = Image(folder), Mac(folder.key())
    journal, checkpoints = Journal(image, key), Checkpoints(image, key)
    ledger = recover(journal, checkpoints)
    ledger.outcomes.count = 0
    for second in range(count):
        if journal.free() <= leave_free:
            break
        command = Command().set(commands.CLOCK, commands.HOST, 20_000, second)
        if text:
            command.set(commands.DICE_SET, commands.HOST).text = text
        journal.append(command, ledger.outcomes, 1)
    checkpoints.save(journal, ledger)
    folder.fram.write_bytes(image.cells)


def wrap_ring(simulate, table, more=200):
    """Fill the ring, tell the table that a host has it all, and overwrite the oldest records."""
    table.power_off()
    pad_journal(table.folder, leave_free=2000)
    table = simulate(folder=table.folder)
    written = fram_records(table.folder)
    link = host_link(table)
    link.acknowledge(written[-1][0], link.statement().position)
    table.wait(3000)
    table.power_off()
    pad_journal(table.folder, more)
    return simulate(folder=table.folder), written
