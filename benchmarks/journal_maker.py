"""Makes valid journals quickly, with the firmware's own ledger and journal run on CPython."""

import hmac
import json
import random
from collections.abc import Callable
from typing import Any

from firmware import commands
from firmware.commands import Command
from firmware.journal.creation import config_command
from firmware.journal.journal import Journal
from firmware.ledger.ledger import Ledger
from firmware.mac import KEY_BYTES, Mac
from firmware.outcomes import Outcomes
from host_tools.journal.statement import Statement
from host_tools.store.database import Cursor, Database
from host_tools.store.keys import KeyStore, key_id

_RECORDS_A_STATEMENT = 1000


class _Memory:
    size = 512 * 1024

    def __init__(self) -> None:
        self._bytes = bytearray(self.size)

    def read(self, address: int, into: bytearray | memoryview) -> None:
        into[:] = self._bytes[address : address + len(into)]

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        self._bytes[address : address + len(data)] = data


class JournalMaker:
    """A table with no hardware, and its sync with no line. The seed gives its key and its dice."""

    def __init__(
        self, database: Database, keys: KeyStore, config: dict[str, Any], seed: int = 0
    ) -> None:
        self._random = random.Random(seed)
        self.key = self._random.randbytes(KEY_BYTES)
        keys.add(self.key)
        self._database = database
        self.id = database.journal(key_id(self.key)).id
        self.ledger = Ledger(config, [], "")
        self.journal = Journal(_Memory(), Mac(self.key))
        self._unsynced: list[tuple[int, bytes]] = []
        self.append(config_command(config), Outcomes(0))

    def submit(
        self,
        kind: int,
        *fields: int,
        source: int = commands.KEYPAD,
        tamper: Callable[[Command, Outcomes], object] | None = None,
    ) -> bool:
        """Returns whether it was accepted. `tamper` may change the record before it is signed."""
        return self.offer(Command().set(kind, source, *fields), tamper)

    def offer(
        self, command: Command, tamper: Callable[[Command, Outcomes], object] | None = None
    ) -> bool:
        if self.ledger.refusal(command):
            return False
        outcomes = self.ledger.apply(command, self.journal.number + 1, self.journal.position)
        if tamper:
            tamper(command, outcomes)
        self.append(command, outcomes)
        return True

    def append(self, command: Command, outcomes: Outcomes, seconds: int = 1) -> None:
        """Sign a record, whatever the ledger would say of it."""
        journal = self.journal
        start = journal.tail = journal.position
        journal.append(command, outcomes, seconds)
        raw = bytearray(journal.ring.distance(start, journal.position))
        journal.ring.read(start, memoryview(raw))
        self._unsynced.append((journal.number, bytes(raw)))

    def play(self, records: int) -> None:
        """Random play with payouts and voids, until the journal has at least so many records."""
        synced = self.journal.number
        while self.journal.number < records:
            self._play_one_roll()
            if self.journal.number - synced >= _RECORDS_A_STATEMENT:
                self.sync()
                synced = self.journal.number
        self.sync()

    def sync(self, **changed_facts: object) -> None:
        """Store the new records, and a signed statement."""
        journal, payouts = self.journal, self.ledger.payouts
        facts = {
            "number": journal.number,
            "position": journal.position,
            "tag": journal.tag.hex(),
            "acked_number": 0,
            "size": journal.ring.size,
            "locked": None,
            "meters": self.ledger.meters.readings(),
            "due": [payouts.waiting_spots(index) for index in range(len(payouts.due))],
            "shift": self.ledger.shift.summary(),
        }
        text = json.dumps(facts | changed_facts, separators=(",", ":"))
        signing_key = hmac.digest(self.key, b"statement", "sha256")
        statement = Statement(text, hmac.digest(signing_key, text.encode(), "sha256").hex())
        with self._database.writing():
            end = Cursor(journal.number, journal.position, journal.tag)
            self._database.add_records(self.id, self._unsynced, end)
            self._database.add_statement(self.id, journal.number, statement)
        self._unsynced = []

    def _play_one_roll(self) -> None:
        chance, config = self._random, self.ledger.config
        for index, terms in enumerate(config["wagers"]):
            for spot in range(config["spots"]):
                if chance.random() < 0.5:
                    stake = chance.randint(terms["min"], terms["max"])
                    self.submit(commands.BET, index << commands.SPOT_BITS | spot, stake)
        self.submit(commands.CLOSE)
        self.submit(commands.ROLL, chance.randint(1, 6), chance.randint(1, 6))
        # Sometimes the dealer pays late, or has already paid when the roll is taken back.
        if chance.random() < 0.8:
            self._pay()
        if chance.random() < 0.05:
            self.submit(commands.KEY, 1)
            for _ in range(chance.randint(1, 3)):
                self.submit(commands.VOID)
            self.submit(commands.KEY, 0)

    def _pay(self) -> None:
        self.submit(commands.CLEAR)
        for slot in self.ledger.payouts.waiting_slots():
            if not self.submit(commands.PAID, slot):
                self.submit(commands.KEY, 1)
                self.submit(commands.PAID, slot)
                self.submit(commands.KEY, 0)
