"""One `lammer sync` against 200 simulated tables in real time, each on a pty of its own.

Each table has 16 spots with both wagers, and is worked by its sensors and keypad. A roll's delay
runs from just before its second die is keyed until another process can read it in the database.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tty
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from firmware import commands
from firmware.journal.bookmark import Bookmark
from firmware.journal.records import Record
from host_tools.deploy.compiler import compiled_program
from host_tools.deploy.image import Files
from host_tools.files.resources import HW
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore, key_id
from host_tools.table_file import load_table

TABLES = 200
ROLLS = 4
ROLL_SECONDS = 10  # three times a real table's pace
REAL_ROLLS_AN_HOUR = 120
DELAY_TARGET_SECONDS = 2.0
CPU_TARGET = 0.5  # of one core
_PATIENCE_SECONDS = 30
_PLAY_SECONDS = (ROLLS + 1) * ROLL_SECONDS


class Cells:
    """A table's FRAM, read from its file."""

    def __init__(self, table: SimulatedTable) -> None:
        self._cells = table.folder.fram.read_bytes()
        self.size = len(self._cells)

    def read(self, address: int, into: bytearray | memoryview) -> None:
        into[:] = self._cells[address : address + len(into)]

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        raise OSError("the benchmark only reads a table's memory")


def deal(table: SimulatedTable, seed: int) -> list[float]:
    """Play a full layout, ending on a 7 so that wagers settle. Returns when each roll was keyed."""
    chance = random.Random(seed)
    time.sleep(chance.uniform(0, ROLL_SECONDS))  # tables do not keep step
    first_at = time.monotonic() + ROLL_SECONDS
    for spot, wager in product(range(1, table.table.spots + 1), table.table.wagers):
        table.set_sensor(spot, wager.name, True)
    keyed_at = []
    for turn in range(ROLLS):
        time.sleep(max(first_at + turn * ROLL_SECONDS - time.monotonic(), 0))
        dice = chance.choice(["13", "22", "14", "23", "46"]) if turn < ROLLS - 1 else "34"
        table.press("A" + dice[0])
        keyed_at.append(time.monotonic())
        table.press(dice[1])
    table.wait(450)
    table.press("D")
    return keyed_at


def watch(database: Database, dealers: list[Future[list[float]]]) -> dict[str, list[float]]:
    """When each table's rolls appeared in the database, by its key's ID."""
    seen_at: dict[str, list[float]] = {journal.key_id: [] for journal in database.journals()}
    read = dict.fromkeys(seen_at, 0)
    dealing_at = time.monotonic()
    while time.monotonic() - dealing_at < _PATIENCE_SECONDS:
        if not all(dealer.done() for dealer in dealers):
            dealing_at = time.monotonic()
        elif all(len(times) == ROLLS for times in seen_at.values()):
            break
        for journal in database.journals():
            if journal.cursor.number > read[journal.key_id]:
                for number, raw in database.records(journal.id, read[journal.key_id] + 1):
                    read[journal.key_id] = number
                    if Record(raw).kind == commands.ROLL:
                        seen_at[journal.key_id].append(time.monotonic())
        time.sleep(0.02)
    return seen_at


def start_table(stack: ExitStack, path: Path, program: Files) -> tuple[SimulatedTable, str]:
    master, slave = os.openpty()
    stack.callback(os.close, master)
    stack.callback(os.close, slave)
    tty.setraw(slave)
    table_file = load_table(HW / "tables" / "craps.toml")
    folder = TableFolder(path)
    folder.install(table_file, program=program)
    table = stack.enter_context(SimulatedTable(table_file, folder, real_time=True, usb=master))
    KeyStore(path.parent / "keys").add(table.folder.key())
    return table, os.ttyname(slave)


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> int:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    program = compiled_program()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Real tables have processors of their own, so these yield to the host. Linux keeps a
        # priority for each thread, and a process starts with its maker's.
        with ThreadPoolExecutor(1, initializer=os.nice, initargs=(10,)) as maker:
            folders = [folder / str(index) for index in range(TABLES)]
            tables = dict(maker.map(lambda path: start_table(stack, path, program), folders))
        database = stack.enter_context(Database(folder / "audit.db", create=True))
        for table in tables:
            database.journal(key_id(table.folder.key()))
        lammer = Path(sys.executable).with_name("lammer")
        options = ["--db", str(database.path), "--keys", str(folder / "keys")]
        began = time.monotonic()
        sync = subprocess.Popen(
            [lammer, "sync", *tables.values(), *options], stdout=subprocess.DEVNULL
        )
        stack.callback(sync.kill)
        while time.monotonic() - began < _PATIENCE_SECONDS:
            if all(list(database.statements(each.id)) for each in database.journals()):
                break
            time.sleep(0.1)

        began, spent = time.monotonic(), cpu_seconds(sync.pid)
        with ThreadPoolExecutor(TABLES) as pool:
            dealers = [pool.submit(deal, table, seed) for seed, table in enumerate(tables)]
            seen_at = watch(database, dealers)
        # Against the time that the play should take, so that a slow machine flatters nothing.
        cpu = (cpu_seconds(sync.pid) - spent) / min(time.monotonic() - began, _PLAY_SECONDS)
        sync.terminate()
        sync.wait(_PATIENCE_SECONDS)

        keyed_at = [dealer.result() for dealer in dealers]
        delays = [
            seen - keyed
            for table, times in zip(tables, keyed_at, strict=True)
            for keyed, seen in zip(times, seen_at[key_id(table.folder.key())], strict=False)
        ]
        written = sum((Bookmark(Cells(table)).load() or (0, 0))[0] for table in tables)
        stored = sum(len(list(database.records(each.id))) for each in database.journals())
    pace = min(3600 * (ROLLS - 1) / (times[-1] - times[0]) for times in keyed_at)
    print(f"{TABLES} simulated tables")
    print(f"slowest table    {pace:.0f} rolls an hour (target: {REAL_ROLLS_AN_HOUR} or more)")
    print(f"rolls stored     {len(delays)} (target: {TABLES * ROLLS})")
    print(f"records stored   {stored} (target: all {written})")
    print(
        f"roll to commit   median {statistics.median(delays):.3f} s, worst {max(delays):.3f} s "
        f"(target: under {DELAY_TARGET_SECONDS} s)"
    )
    print(f"host's CPU       {cpu:.0%} of one core (target: under {CPU_TARGET:.0%})")
    is_whole = stored == written and len(delays) == TABLES * ROLLS
    is_quick = pace >= REAL_ROLLS_AN_HOUR and max(delays) < DELAY_TARGET_SECONDS
    return 0 if is_whole and is_quick and cpu < CPU_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
