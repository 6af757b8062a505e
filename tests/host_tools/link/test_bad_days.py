"""The real `lammer sync` on a pty, through a seeded run of things that go wrong with a host.

What the table wrote is read from its FRAM's file, and what was acknowledged from the wire.
"""

import json
import random
import re
import resource
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

import pytest

from firmware.journal.bookmark import Bookmark
from firmware.journal.records import stated_length
from firmware.journal.storage import RING_ADDRESS
from tests.support.cli import LAMMER, lammer
from tests.support.lines import wait_until
from tests.support.linked_tables import Image, pad_journal
from tests.support.people import HR, throw
from tests.support.wiretap import Acknowledgements

pytest_plugins = ["tests.support.link_fixtures"]

FAULTS = ("kill", "delete", "replace", "overwrite", "restore", "fill_disk", "unplug", "wrap")


def held(path):
    if not path.exists():
        return {}
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as connection:
        return dict(connection.execute("SELECT number, raw FROM records"))


class Day:
    def __init__(self, folder, plug_in, home, chance, has_copy):
        self.folder, self._plug_in, self.chance = folder, plug_in, chance
        self.db, self.backup, self.port, self.log = (home / n for n in ("a.db", "b.db", "p", "log"))
        self.files = [self.db, home / "copy.db"] if has_copy else [self.db]
        self.written, self._position = {}, 0
        self.acknowledged, self.unheld = 0, []
        self._lock = threading.Lock()
        self._under_way = 0  # one acknowledgement up to here may have left before the last fault
        self._connect()
        self._start()

    def _connect(self):
        self.table, self._relay = self._plug_in(folder=self.folder)
        tap = Acknowledgements(self.folder.key(), self._check)
        self._relay.to_host, self._relay.to_table = tap.to_host, tap.to_table
        self.port.unlink(missing_ok=True)
        self.port.symlink_to(self._relay.path)

    def _check(self, number):
        with self._lock:
            if number > max(self._under_way, self.acknowledged):
                new = set(range(max(self._under_way, self.acknowledged) + 1, number + 1))
                self.unheld += [(path.name, number) for path in self.files if new - set(held(path))]
            self.acknowledged = max(self.acknowledged, number)

    def _start(self):
        copy = ["--copy", self.files[1]] if self.files[1:] else []
        with self.log.open("a") as log:
            self.sync = subprocess.Popen(
                [LAMMER, "sync", self.port, "--db", self.db, *copy], stdout=log, stderr=log
            )

    def read_table(self):
        """Called at least once in each turn of the ring. Returns the last record's number."""
        image = Image(self.folder)
        ring = bytes(image.cells[RING_ADDRESS:])
        twice = ring * 2
        for number in range(len(self.written) + 1, Bookmark(image).load()[0] + 1):
            length = stated_length(twice[self._position : self._position + 2])
            self.written[number] = twice[self._position : self._position + length]
            self._position = (self._position + length) % len(ring)
        return len(self.written)

    def play(self):
        self.table.set_sensor(self.chance.randint(1, 16), HR, True)
        throw(self.table, self.chance.choice(["13", "22", "14", "23", "34"]))

    def settle(self):
        self.play()
        wait_until(lambda: self.read_table() == self.acknowledged)

    def back_up(self):
        self.backup.unlink(missing_ok=True)
        assert lammer("backup", "--db", self.db, "-o", self.backup).returncode == 0

    def _lose_database(self, action):
        with self._lock:
            action()
            self._under_way = self.read_table()

    def kill(self):
        self.sync.kill()
        self.sync.wait(60)
        self._start()
        self.settle()

    def delete(self):
        self._lose_database(lambda: self.db.unlink(missing_ok=True))

    def replace(self):
        staged = shutil.copy(self.backup, self.db.with_name("staged"))
        self._lose_database(lambda: staged.replace(self.db))

    def overwrite(self):
        self.settle()  # no program can defend a file that is written over during its own write
        self._lose_database(lambda: shutil.copyfile(self.backup, self.db))

    def restore(self):
        self._lose_database(
            lambda: lammer("restore", self.backup, "--db", self.db).check_returncode()
        )

    def fill_disk(self):
        self.settle()
        limits = resource.prlimit(self.sync.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.sync.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        before = self.read_table()
        self.play()
        time.sleep(1)
        assert self.acknowledged <= before < self.read_table()
        resource.prlimit(self.sync.pid, resource.RLIMIT_FSIZE, limits)
        self.settle()

    def unplug(self, meanwhile=lambda: None):
        self._relay.close()
        self.play()
        self.table.close()
        meanwhile()
        self._connect()

    def wrap(self):
        """Three of these overwrite the whole ring."""
        for _ in range(3):
            self.settle()
            time.sleep(2.5)  # for the checkpoints that free the space
            self.unplug(lambda: pad_journal(self.folder, 40, leave_free=25_000, text=b"d" * 1000))


@pytest.mark.parametrize(
    ("seed", "has_copy"),
    [(0, False), (1, True)]
    + [pytest.param(seed, seed % 3 == 0, marks=pytest.mark.full) for seed in range(2, 14)],
)
def test_every_record_is_held_or_in_a_reported_gap(seed, has_copy, installed, plug_in, tmp_path):
    chance = random.Random(seed)
    day = Day(installed(), plug_in, tmp_path, chance, has_copy)
    try:
        day.settle()
        day.back_up()
        # The last loss comes after a wrap, so that there is a gap to report.
        for fault in [*chance.sample(FAULTS, len(FAULTS)), chance.choice(["delete", "restore"])]:
            day.play()
            time.sleep(chance.random() / 20)
            getattr(day, fault)()
        day.settle()
        day.sync.terminate()
        assert day.sync.wait(60) == 0
    finally:
        day.sync.kill()
        print(day.log.read_text())
    day.read_table()

    assert day.unheld == []
    stored = held(day.db)
    assert stored == {number: day.written[number] for number in stored}
    lacking = sorted(set(day.written) - set(stored))
    assert "deleted or replaced" in day.log.read_text()
    assert "Unexpected" not in day.log.read_text()
    audit = lammer("audit", "--db", day.db, "--json")
    if has_copy:
        assert (lacking, held(day.files[1]), audit.returncode) == ([], stored, 0), audit.stdout
        return
    first, last = lacking[0], lacking[-1]
    assert lacking == list(range(first, last + 1))
    assert f"ALARM: Records {first} to {last} are missing" in day.log.read_text()
    assert audit.returncode == 1
    assert set(re.findall(r"records (\d+) to (\d+)", json.dumps(json.loads(audit.stdout)))) >= {
        (str(first), str(last))
    }
