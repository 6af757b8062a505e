"""Power fails at any byte, and again during the recovery. The checks are in the program."""

import shutil
from pathlib import Path

import pytest

from host_tools.simulator.folder import TableFolder
from tests.support.micropython import run_on_micropython
from tests.support.tables import table_file

PROGRAM = Path(__file__).parent / "on_micropython" / "power_cuts.py"
SMALL = """
table = "T"
game = "craps"
spots = 2
[wagers.hot-roller]
paytable = "{}"
min = 1
max = 100
[hardware]
link = "uart"
"""


def sweep(tmp_path, seed, one_in):
    folder = TableFolder(tmp_path / "table")
    for version, paytable in (("new", "HR-3"), ("old", "HR-2")):
        folder.install(table_file(tmp_path, SMALL.format(paytable)), fram_bytes=128 * 1024)
        for name in ("table.json", "manifest.json"):
            shutil.copy(folder.flash / name, folder.path / f"{version}-{name}")

    counts = run_on_micropython(PROGRAM, folder.path, seed, one_in, timeout=7200)

    print(counts)
    assert {"bet", "roll", "void", "clear", "paid", "key", "boot", "config"} <= set(counts["kinds"])
    assert counts["wrapped"]
    assert counts["checkpoints"] >= 2
    assert min(counts[name] for name in ("before", "after", "outputs", "recovery_cuts")) > 10
    return counts


def test_a_sample_of_cuts(tmp_path):
    assert sweep(tmp_path, seed=1, one_in=16)["cuts"] > 50


@pytest.mark.full
def test_a_cut_at_every_byte_whole_and_torn(tmp_path):
    counts = sweep(tmp_path, seed=1, one_in=1)

    assert counts["cuts"] == 2 * counts["bytes"]
