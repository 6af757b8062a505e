import json
import re
import subprocess
import tomllib

import pytest

from firmware import faults
from host_tools.errors import UserError
from host_tools.files.resources import HW, ROOT
from host_tools.pack.contents import pack_files
from host_tools.pack.folder import write_pack
from host_tools.table_file import load_table
from tests.support.cli import lammer_here
from tests.support.people import ask
from tests.support.shifts import STAFFED
from tests.support.tables import CRAPS, table_file

SMALL = {"README.txt": b"one", "deployed/main.py": b"two"}


def words(files, name="rules.txt"):
    return " ".join(files[name].decode().split())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_hashes_are_those_of_a_running_table(simulate, tmp_path):
    table, pack = simulate(STAFFED), tmp_path / "pack"
    assert lammer_here("pack", tmp_path / "table.toml", "-o", pack).returncode == 0
    files = contents(pack)
    said = " ".join(" ".join(ask(table, "version")[:3]).split())
    assert "hardware" in said and said in words(files, "README.txt")

    checks = re.findall(r"^  (.*sha256sum .*)$", files["README.txt"].decode(), re.MULTILINE)
    every, digest, _ = (
        subprocess.check_output(line, shell=True, cwd=pack, text=True, timeout=60)
        for line in checks
    )
    assert every.count(": OK\n") == len(files) - 1
    assert digest[:64] in said and digest[:64] in lammer_here("verify").stdout

    flash = contents(tmp_path / "table" / "flash")
    key = flash.pop("table.key")
    assert contents(pack / "deployed") == flash
    assert not any(key in each or key.hex().encode() in each for each in files.values())


def test_the_rules_are_those_of_the_table_file(tmp_path, program):
    own = 'max_win = 5000\nopens = "after-seven"'
    table = table_file(tmp_path, STAFFED.replace('opens = "come-out"', own))
    rules = words(pack_files(table, program))
    for fact in (
        *("Paytable: HR-2", "6 numbers 200 to 1", "Maximum win: $5,000", "Bet right after a 7."),
        "standard $1.00 $100.00 $5.00 weekend $10.00 $200.00 $10.00",
        "A win is not capped.",
        "weekend $1.00 $100.00 $5.00",
        "STAFF Required.",
        "cash-out of more than $1,000.00 needs the supervisor",
    ):
        assert fact in rules


@pytest.mark.parametrize(
    ("sections", "fact"),
    [
        ("", "keeps no roster"),
        ("[staff]", "are optional"),
        ("", "CREDITS On. No buy-in"),
        ("[credits]\nenabled = false", "CREDITS Off."),
    ],
)
def test_each_control_is_stated(tmp_path, program, sections, fact):
    assert fact in words(pack_files(table_file(tmp_path, CRAPS + sections), program))


@pytest.mark.parametrize("path", sorted((HW / "tables").glob("*.toml")), ids=lambda path: path.stem)
def test_every_shipped_table(path, program):
    files = pack_files(load_table(path), program)
    for wager in tomllib.loads(path.read_text(encoding="utf-8"))["wagers"]:
        assert f"({wager})" in words(files) and wager in json.loads(files["par-sheets.json"])
    assert words(files, "par-sheets.txt") == " ".join(lammer_here("odds", path).stdout.split())
    assert all(faults.title(code) in words(files, "fault-codes.md") for code in faults.NAMES)


def test_the_wheel_carries_the_fault_codes():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included["docs/faults.md"] == "lammer_data/docs/faults.md"


def test_an_untouched_pack_is_replaced(tmp_path):
    write_pack(SMALL, tmp_path)
    write_pack(SMALL | {"README.txt": b"new"}, tmp_path)
    assert (tmp_path / "README.txt").read_bytes() == b"new"


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", ".hidden", "README.txt", "SHA256SUMS"])
def test_nothing_else_is_written_over(tmp_path, packed, name):
    if packed:
        write_pack(SMALL, tmp_path)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    for target in (tmp_path, tmp_path / name):
        with pytest.raises(UserError, match="new or empty folder"):
            write_pack(SMALL, target)
    assert contents(tmp_path) == before
