"""Keeps what this release stores, for every later release to open.

Run once for a release: python -m tests.releases.make_fixture. Never make an old one again.
"""

import gzip
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from host_tools.files.resources import HW
from host_tools.simulator.script import ScriptPlayer
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.table_file import load_table
from tests.support.people import ask

# What is synced, then what is left in the FRAM alone. Between them they fill every region.
PLAY = {
    "craps-all": (
        "bet 1 hot-roller 5; bet 2 fire 5; buy-in 3 50; terminal 3 small 5; dice-set red; "
        "roll 1 3; roll 2 2; roll 1 4; roll 2 3; roll 3 4; bet 4 all 5; roll 3 3; sim wait 40",
        "roll 6 1; sim key on; void; sim key off; roll 3 3; bet 5 hot-roller 2.50",
    ),
    "asia-poker": (
        "bet 1 asia-poker 25; bet 1 asia-bonus 5; shake 1 2 3; declare 1 win flush; settle; "
        "bet 2 asia-poker 25; bet 3 asia-poker 25; shake 6 5 3; surrender 3; sim wait 40",
        "hand 2 As Kd Qh Jk / 9c 9d / Ts",
    ),
}


def make(name, folder):
    folder.mkdir(parents=True)
    shutil.copy(HW / "tables" / f"{name}.toml", folder / "table.toml")
    synced, unsynced = (script.split("; ") for script in PLAY[name])
    with (
        tempfile.TemporaryDirectory() as scratch,
        SimulatedTable(load_table(folder / "table.toml"), Path(scratch, "table")) as table,
    ):
        database = Path(scratch, "audit.db")
        with Database(database, create=True) as opened:
            player = ScriptPlayer(table, opened)
            play(player, synced)
            player.finish()
            # The player commits nothing more, so these stay on the table.
            play(player, unsynced)
        (folder / "audit.db.gz").write_bytes(gzip.compress(database.read_bytes()))
        (folder / "fram.bin.gz").write_bytes(gzip.compress(table.folder.fram.read_bytes()))
        table.power_cycle()
        facts = {
            "test_key": table.folder.key().hex(),
            "money": [line for line in ask(table, "status") if "$" in line],
            "meters": ask(table, "meters"),
        }
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


def play(player, lines):
    for line in lines:
        assert all(event["type"] != "refused" for event in player.play(line)), line


if __name__ == "__main__":
    release = Path(__file__).parent / version("lammer")
    for table_name in PLAY:
        make(table_name, release / table_name)
    shutil.copy(HW / "dice" / "simulated.json", release / "dice-profile.json")
