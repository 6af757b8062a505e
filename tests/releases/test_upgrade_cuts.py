"""A table with an old release's state and unsynced records upgrades with nothing lost, wherever
the power is cut. The checks of each cut are in the program; the host audits a sample here.
"""

import gzip
import json
from pathlib import Path

import pytest

from firmware.journal.records import stated_length
from firmware.journal.storage import RING_ADDRESS
from host_tools.link.table_sync import TableSync
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.support.cli import lammer_here
from tests.support.micropython import run_on_micropython
from tests.support.people import host_link

RELEASES = Path(__file__).parent
PROGRAM = RELEASES / "on_micropython" / "upgrade_cuts.py"
TABLES = sorted(path.parent for path in RELEASES.glob("0.1.0/*/facts.json"))

each_table = pytest.mark.parametrize("kept", TABLES, ids=lambda path: path.name)


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def records_from(fram, position):
    """No kept ring has wrapped, so its records end where the blank memory begins."""
    found, rest = [], fram[RING_ADDRESS + position :]
    while length := stated_length(rest):
        found.append(rest[:length])
        rest = rest[length:]
    return found


@pytest.fixture
def sweep(kept, simulate, tmp_path):
    facts = json.loads((kept / "facts.json").read_text())
    key = bytes.fromhex(facts["test_key"])
    KeyStore().add(key)
    # The program's rig needs the link on a UART. That is no part of the journal's configuration.
    text = (kept / "table.toml").read_text() + '[hardware]\nlink = "uart"\n'
    installed = simulate(text)
    installed.close()
    folder = installed.folder
    folder.write({"table.key": key})
    fram = unpacked(kept / "fram.bin.gz")
    folder.fram.write_bytes(fram)

    (tmp_path / "old.db").write_bytes(unpacked(kept / "audit.db.gz"))
    with Database(tmp_path / "old.db") as database:
        synced = database.journals()[0].cursor
    unsynced = records_from(fram, synced.position)
    assert unsynced and facts["money"]
    facts |= {
        "synced_number": synced.number,
        "synced_position": synced.position,
        "unsynced": b"".join(unsynced).hex(),
    }
    (tmp_path / "facts.json").write_text(json.dumps(facts))

    def sync_and_audit(cut):
        left = cut.read_bytes()
        folder.fram.write_bytes(left + fram[len(left) :])
        path = cut.with_suffix(".db")
        path.write_bytes(unpacked(kept / "audit.db.gz"))
        with simulate(text, folder=folder) as table, Database(path) as database:
            sync = TableSync(host_link(table), database)
            sync.take_statement()
            stored = [raw for _, raw in database.records(sync.journal, synced.number + 1)]
        assert stored[: len(unsynced)] == unsynced, cut.name
        audit = lammer_here("audit", "--db", path)
        assert audit.returncode == 0, (cut.name, audit.stdout)

    def run(stride, sample_stride, timeout):
        arguments = folder.path, tmp_path / "facts.json", stride, sample_stride
        counts = run_on_micropython(PROGRAM, *arguments, timeout=timeout)
        samples = sorted(folder.path.glob("cut-*.bin"))
        for cut in samples:
            sync_and_audit(cut)
        counts["audits"] = len(samples)
        print(counts)
        return counts

    return run


@each_table
def test_a_sample_of_cuts(sweep):
    counts = sweep(stride=499, sample_stride=1999, timeout=300)

    assert counts["cuts"] > 50
    assert counts["recovery_cuts"] > counts["audits"] >= 2


@pytest.mark.full
@each_table
def test_a_cut_at_every_byte_whole_and_torn(sweep):
    counts = sweep(stride=1, sample_stride=499, timeout=7200)

    assert counts["cuts"] == 2 * counts["bytes"]
    assert counts["recovery_cuts"] > counts["audits"] >= 20
