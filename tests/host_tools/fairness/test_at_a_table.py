"""From a simulated head's refusals to the report's warning, and to the frame of a disputed roll."""

import json

import pytest

from host_tools.dice.images import load_frame
from host_tools.dice.profiles import load_profile
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.cli import lammer
from tests.support.tables import CRAPS, table_file

TABLE = (
    CRAPS + '[hardware]\nshaker = "automatic"\nshake_ms = 400\nrest_ms = 300\ndice_head = true\n'
)


@pytest.fixture
def table(simulate, tmp_path, program):
    folder = TableFolder(tmp_path / "state")
    folder.install(table_file(tmp_path, TABLE), program=program)
    (folder.path / "head" / "saved" / "keep.json").write_text('{"frames": 3}')
    return simulate(TABLE, folder=folder)


def synced(table, path):
    with Database(path, create=True) as database:
        ScriptPlayer(table, database).finish()
    return path


def refuse(table, faces):
    table.throw(faces, trouble="hand")
    table.press("".join(map(str, faces)))


@pytest.mark.full
def test_a_head_that_refuses_ones_is_reported(table, tmp_path):
    for index in range(12):
        table.throw([2 + index % 5, 2 + index // 3])
        refuse(table, [1, 1 + index % 6])
    table.throw([1, 1], trouble="hand")
    table.turn_key(True)
    table.press("B")
    db = synced(table, tmp_path / "audit.db")
    page = tmp_path / "report.html"
    dice = json.loads(lammer("report", "--db", db, "--json", "--html", page).stdout)["dice"]
    (sample,) = dice["samples"]
    assert (dice["alarm"], dice["tests"], sample["refusals_lean_to"]) == (True, 1, 1)
    assert [each["observed"] for each in sample["keyed_after_refusal"]] == [14, 2, 2, 2, 2, 2]
    assert dice["refused_throws"] == [
        {"table": "CR-07", "refused": 13, "keyed": 12, "thrown_again": 1, "voided": 0}
    ]
    for text in page.read_text(), " ".join(lammer("report", "--db", db).stdout.split()):
        assert "REFUSALS LEAN TO FACE 1" in text and "Those faces are unknown" in text


def test_a_rolls_frame_is_found_from_the_replay_and_reads_the_same_on_the_host(table, tmp_path):
    table.throw([3, 5])
    seen = table.folder.dice.read_bytes()
    table.wait(1000)
    refuse(table, [2, 4])
    table.wait(1000)
    db = synced(table, tmp_path / "audit.db")
    steps = json.loads(lammer("replay", "--db", db, "--hand", 1, "--json").stdout)["steps"]
    throws = [each["record"] for each in steps if each["source"] == "shaker"]
    saved = table.folder.path / "head" / "saved"
    files = [next(saved.glob(f"*/{number:010}-*")) for number in throws]
    profile = saved / "profile.json"
    assert load_frame(files[0], load_profile(profile)).pixels == seen
    lines = lammer("dice", "read", *files, "--dice", 2, "--profile", profile, "--json").stdout
    read, refused = map(json.loads, lines.splitlines())
    (reading,) = (each for each in steps if each["type"] == "reading")
    assert (read["faces"], refused["faces"]) == ([3, 5], None)
    assert refused["reason"] in reading["events"][0].values()
