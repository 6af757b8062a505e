import json
import random

import pytest

from firmware.startup.file_names import MANIFEST_FILE
from host_tools.deploy import image
from host_tools.files.resources import HW, ROOT
from host_tools.link.client import LinkLost
from host_tools.simulator.folder import TableFolder
from host_tools.table_file import load_table
from tests.support.people import ask, display, host_link, lit, serial_text

PRACTICE = HW / "tables" / "practice.toml"


@pytest.fixture
def practice(table, simulate, tmp_path):
    """A board with the files that `mip` installs, and a FRAM with a real table's journal."""
    table.close()
    folder = TableFolder(table.folder.path)
    folder.install(load_table(PRACTICE))
    (folder.flash / MANIFEST_FILE).unlink()
    package = json.loads((ROOT / "package.json").read_bytes())
    folder.write({name: (ROOT / source).read_bytes() for name, source in package["urls"]})
    return simulate(PRACTICE.read_text(), "practice", folder=folder)


def test_a_bare_board_plays_and_says_practice_on_every_line(practice):
    for chip in ("fram", "keypad", "display"):
        practice.set_chip(chip, "attached", False)
    practice.set_chip("chain", "broken_after", 0)
    practice.set_door(True)
    practice.power_cycle()
    answers = [ask(practice, line) for line in ("bet 1 hot-roller 5", "roll 3 4", "status")]
    assert "PRACTICE   settlement: spot 1 hot-roller $5.00 loses at level 0" in answers[1]
    assert "PRACTICE faults: none" in answers[2]
    assert all(line.startswith("PRACTICE") for lines in answers for line in lines)


def test_the_display_and_the_puck_show_practice(practice):
    assert display(practice)[1] == "PRACTICE: NO MONEY"
    assert sorted(lit(view, "puck") for view in practice.look_through_blink()) == [[], ["off"]]


def test_practice_touches_no_journal_and_answers_no_host(practice):
    before = practice.folder.fram.read_bytes()
    ask(practice, "bet 1 hot-roller 5")
    practice.wait(40_000)
    with pytest.raises(LinkLost):
        host_link(practice)
    assert practice.folder.fram.read_bytes() == before


def test_practice_goes_on_past_what_its_memory_keeps(practice):
    dice = random.Random(1)
    for _ in range(1000):
        roll = f"roll {dice.randint(1, 6)} {dice.randint(1, 6)}"
        practice.usb.write(f"bet 1 hot-roller 5\r{roll}\r".encode())
        assert "full" not in serial_text(practice)
    assert "staked $5.00" in ask(practice, "recall")[0]
    assert practice.look().boots == 1


def test_the_mip_package_is_current():
    """`make package` writes both files."""
    assert (ROOT / "package.json").read_bytes() == image.mip_package()
    assert (HW / "practice.json").read_bytes() == image.practice_file(load_table(PRACTICE))
