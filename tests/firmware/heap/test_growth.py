"""A quick proxy for a Pico's heap: that of the Unix port, whose words are twice as wide.

`pytest -s` prints the figures. tests/pico has the real ones.
"""

import pytest

from host_tools.deploy import fit
from host_tools.errors import UserError
from host_tools.files.resources import HW
from tests.firmware.heap.booting import after_boot
from tests.firmware.heap.largest import LARGEST
from tests.support.own_wagers import FOUR_OF_24
from tests.support.shifts import SECTIONS
from tests.support.tables import ASIA, CRAPS, table_file

SCALE = 0.758  # a heap on the emulated Pico, over that on the Unix port
# Each table's allowance in a Pico's KB. Raise one only for code that the table needs.
TABLES = {
    "craps": (CRAPS, 191),
    "asia": (ASIA, 198),
    "largest": (LARGEST, 224),
    "own wagers": (FOUR_OF_24, 220),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_keeps_to_its_allowance_and_the_fit_check_knows_its_size(name, program, tmp_path):
    text, allowance = TABLES[name]
    table = table_file(tmp_path, text)
    heap = after_boot(table, program, tmp_path / "board")["heap"] * SCALE / fit.KB
    estimate = fit.estimate_heap(table, program) / fit.KB
    print(f"{name}: about {heap:.1f} KB of a Pico's heap; the fit check says {estimate:.1f}")
    assert heap <= allowance
    assert estimate == pytest.approx(heap, abs=6), "host_tools/deploy/fit.py has missed something"


def test_the_largest_table_leaves_the_margin_free(program, tmp_path):
    fit.check_fit(table_file(tmp_path, LARGEST), program, practice=False, frozen=False)


def test_staff_fit_with_every_wager_but_not_with_every_part_too(program, tmp_path):
    """On the emulator, the second runs out of memory as it boots."""
    every_wager = (HW / "tables" / "craps-all.toml").read_text(encoding="utf-8")
    fit.check_fit(table_file(tmp_path, every_wager + SECTIONS), program, False, False)
    with pytest.raises(UserError, match="freeze"):
        fit.check_fit(table_file(tmp_path, LARGEST + SECTIONS), program, False, False)
    fit.check_fit(table_file(tmp_path, LARGEST + SECTIONS), program, False, frozen=True)
