"""A replay says how far each marker of a standing own wager has come."""

import pytest

from host_tools.replay.markers import markers_in_words
from tests.support.cli import json_lines, lammer_here

TABLE = """
table = "CR-09"
game = "craps"
spots = 2
[wagers.fire]
paytable = "FB-1"
min = 1
max = 5
[wagers.eights]
opens = "any-roll"
ends = "seven-out"
min = 1
max = 5
markers = { hard = ["4-4"], lot = ["8 x3", "4-4", "point x2"], one = [8], yo = [11] }
pays = { 3 = "2 to 1", 4 = "9 to 1" }
"""
HAND = "bet 1 fire 1;bet 1 eights 1;roll 4 4;bet 2 eights 1;roll 2 6;roll 5 6;sim key on;void"


@pytest.fixture
def replay(tmp_path):
    table, script, database = (tmp_path / name for name in ("table.toml", "hand.txt", "audit.db"))
    table.write_text(TABLE)
    script.write_text(HAND.replace(";", "\n"))
    assert lammer_here("play", table, script, "--db", database).returncode == 0
    return lambda *more: lammer_here("replay", "--db", database, "--hand", 1, *more)


def test_each_spot_has_its_own_count_and_a_void_takes_a_hit_back(replay):
    (hand,) = json_lines(replay("--json"))
    _, before, with_yo, after = (step["standing"] for step in hand["steps"] if "standing" in step)
    assert before == after != with_yo
    assert [markers_in_words(each) for each in after] == [
        ". Complete: hard, one. Begun: lot (8: 2 of 3; 4-4: 1 of 1; point: 1 of 2)."
        " Not begun: 1 marker.",
        "",
        ". Complete: one. Begun: lot (8: 1 of 3; 4-4: 0 of 1; point: 1 of 2)."
        " Not begun: 2 markers.",
    ]
    shown = " ".join(replay().stdout.split())
    assert "eights at level 2: spot 1. Complete: hard, one. Begun: lot" in shown
    assert "eights at level 1: spot 2. Complete: one." in shown
