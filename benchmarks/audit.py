"""The audit's memory and CPU time: against its size, against a resumed one, and against 0.1.0."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.journal_maker import JournalMaker
from host_tools.files.resources import HW
from host_tools.rules import Config
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table

SMALL, LARGE = 100_000, 1_000_000
MOST_MEGABYTES = 200
MOST_RATIO = 12
DAYS = 30  # that LARGE stands for
MOST_RESUMED = 0.05
LEAST_SPEED_UP = 2
RELEASE = "99b908e"  # 0.1.0
ROOT = Path(__file__).parent.parent
# `python -c` imports from the folder that it runs in.
_LAMMER = "from host_tools.cli import main; main()"
_MAKE = """
import json, pathlib, sys
from benchmarks.journal_maker import Database, JournalMaker, KeyStore
db, keys, config, records = sys.argv[1:]
with Database(pathlib.Path(db), create=True) as database:
    JournalMaker(database, KeyStore(pathlib.Path(keys)), json.loads(config), 1).play(int(records))
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    cpu: float
    megabytes: float


def measure(title: str, db: Path, *options: str, source: Path = ROOT) -> Cost:
    """One run of the real command, which must replay every record that it reads, and pass."""
    files = "--db", str(db), "--keys", str(db.with_name("keys"))
    command = [sys.executable, "-c", _LAMMER, "audit", *files, "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=source) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status or (journal := json.loads(output)["journals"][0])["replayed"] != journal["records"]:
        sys.exit(f"The audit did not pass: {output[:2000]!r}")
    cost = Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RSS_UNIT / 1e6)
    print(f"{title}: {journal['records']:,} records, {cost.cpu:.2f} s, {cost.megabytes:.0f} MB")
    return cost


def speed_up(folder: Path, config: Config, today: Cost) -> float | None:
    """On one database, which 0.1.0 makes, as it cannot read today's records."""
    source, db = folder / "release", folder / "release.db"
    archive = ["git", "archive", "--format=zip", "-o", f"{source}.zip", RELEASE]
    try:
        subprocess.run(archive, cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        print(f"Not compared with 0.1.0: that needs git, and a clone with commit {RELEASE}.")
        return None
    shutil.unpack_archive(f"{source}.zip", source)
    print(f"Playing {LARGE:,} records with 0.1.0", file=sys.stderr)
    arguments = str(db), str(folder / "keys"), json.dumps(config), str(LARGE)
    subprocess.run([sys.executable, "-c", _MAKE, *arguments], cwd=source, check=True)
    old, new = measure("0.1.0", db, source=source), measure("this release, on the same", db)
    print(f"speed against 0.1.0: {old.cpu / new.cpu:.2f} times (target: at least {LEAST_SPEED_UP})")
    print(f"  with today's records, which also hold moves: {old.cpu / today.cpu:.2f} times")
    return old.cpu / new.cpu


def main() -> int:
    config = load_table(HW / "tables" / "craps.toml").config()
    costs = []
    with tempfile.TemporaryDirectory(prefix="lammer-") as folder:
        db = Path(folder, "audit.db")
        with Database(db, create=True) as database:
            maker = JournalMaker(database, KeyStore(db.with_name("keys")), config)
            for records in (SMALL, LARGE):
                print(f"Playing up to {records:,} records", file=sys.stderr)
                maker.play(records)
                costs.append(measure("full", db))
            maker.play(LARGE + LARGE // DAYS)
        resumed = measure("a new day, resumed", db, "--resume")
        share = resumed.cpu / measure("a new day, in full", db).cpu
        small, large = costs
        ratio = large.cpu / small.cpu
        print(f"peak memory: {large.megabytes:.0f} MB (target: under {MOST_MEGABYTES})")
        print(f"ten times the records: {ratio:.1f} times as long (target: at most {MOST_RATIO})")
        print(f"resumed: {share:.1%} of the full time (target: at most {MOST_RESUMED:.0%})")
        speed = speed_up(Path(folder), config, large)
    is_slow = ratio > MOST_RATIO or share > MOST_RESUMED or (speed or math.inf) < LEAST_SPEED_UP
    return int(large.megabytes >= MOST_MEGABYTES or is_slow)


if __name__ == "__main__":
    sys.exit(main())
