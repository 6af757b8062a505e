"""The audit of a million records stays under 200 MB, and takes at most 12 times that of 100,000."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.journal_maker import JournalMaker
from host_tools.files.resources import HW
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table

SMALL, LARGE = 100_000, 1_000_000
MOST_MEGABYTES = 200
MOST_RATIO = 12
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def measure(db: Path, keys: Path, records: int) -> Cost:
    """One run of the real command, which must replay every record and pass."""
    lammer = Path(sys.executable).with_name("lammer")
    command = [str(lammer), "audit", "--db", str(db), "--keys", str(keys), "--json"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - started
    if status or json.loads(output)["journals"][0]["replayed"] != records:
        sys.exit(f"The audit did not pass: {output[:2000]!r}")
    cost = Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RSS_UNIT / 1e6)
    print(f"{records:>9,} records: {wall:.1f} s, {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")
    return cost


def main() -> int:
    config = load_table(HW / "tables" / "craps.toml").config()
    costs = []
    with tempfile.TemporaryDirectory(prefix="lammer-") as folder:
        db, keys = Path(folder, "audit.db"), Path(folder, "keys")
        with Database(db, create=True) as database:
            maker = JournalMaker(database, KeyStore(keys), config)
            for records in (SMALL, LARGE):
                print(f"Playing up to {records:,} records", file=sys.stderr)
                maker.play(records)
                costs.append(measure(db, keys, maker.journal.number))
    small, large = costs
    ratios = large.wall / small.wall, large.cpu / small.cpu
    print(f"peak memory: {large.megabytes:.0f} MB (target: under {MOST_MEGABYTES})")
    print(f"wall time: {ratios[0]:.1f} times as long (target: at most {MOST_RATIO})")
    print(f"CPU time: {ratios[1]:.1f} times as long (target: at most {MOST_RATIO})")
    return int(large.megabytes >= MOST_MEGABYTES or max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
