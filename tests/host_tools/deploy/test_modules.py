"""The modules that the fit check counts are those that MicroPython loads."""

import pytest

from host_tools.deploy.modules import is_boot_only, loaded_modules
from tests.firmware.heap.booting import after_boot
from tests.firmware.heap.largest import LARGEST
from tests.support.tables import ASIA, CRAPLESS, CRAPS, table_file

ONLY_FIRE = """
table = "CR-09"
game = "craps"
spots = 2
wagers.fire = {paytable = "FB-1", min = 1, max = 10, sensor_stake = 5}
"""
TABLES = {
    "craps": CRAPS,
    "crapless": CRAPLESS,
    "asia": ASIA,
    "only fire": ONLY_FIRE,
    "hand shaker": CRAPS + '\n[hardware]\nshaker = "hand"\n',
    "largest": LARGEST,
}


@pytest.mark.parametrize(
    ("name", "practice"), [*((name, False) for name in TABLES), ("craps", True)]
)
def test_the_modules_foreseen_are_those_loaded(name, practice, program, tmp_path):
    table = table_file(tmp_path, TABLES[name])
    loaded = after_boot(table, program, tmp_path / "board", practice)["modules"]
    kept = {path for path in loaded_modules(table, practice) if not is_boot_only(path)}
    assert {path.replace(".mpy", ".py") for path in loaded} == kept
