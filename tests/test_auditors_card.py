"""Each command on the auditor's card, as it is printed, after a shift on a simulated table."""

import re
import shlex
from pathlib import Path

from host_tools.files.resources import ROOT
from tests.support.cli import lammer, lammer_here
from tests.support.shifts import OPENING, STAFFED, SUPERVISOR_ON

# Two numbers complete, so $10 wins 5 to 1.
HAND = ["bet 4 hot-roller 10", *(f"roll {a} {b}" for a, b in ("13", "14", "23", "22", "33", "34"))]
SHIFT = [
    *OPENING,
    *HAND,
    "paid 4 hot-roller",
    *SUPERVISOR_ON,
    "hand-pay 2 7 dispute",
    "close-table",
]


def test_the_cards_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.toml").write_text(STAFFED, encoding="utf-8")
    Path("shift.txt").write_text("\n".join(SHIFT))
    played = lammer("play", "table.toml", "shift.txt", "--db", "audit.db")
    assert played.returncode == 0 and "refused" not in played.stdout, played.stdout + played.stderr

    card = (ROOT / "docs" / "auditor.md").read_text(encoding="utf-8")
    said = {}
    for command in re.findall(r"^lammer (.+)$", card, re.MULTILINE):
        if "--extract" in command:
            monkeypatch.setenv("LAMMER_KEYS", "no-keys")
        done = lammer_here(*shlex.split(command))
        assert done.returncode == 0, (command, done.stdout, done.stderr)
        said[command] = done.stdout

    for part, words in {
        "audit --db": "All holds",
        "audit --extract": "All holds",
        "exceptions": "dispute",
        "export": "6000",
        "--spot 4": "$60.00",
    }.items():
        (output,) = (text for command, text in said.items() if part in command)
        assert words in output
    assert "$7.00" in Path("sheet.html").read_text(encoding="utf-8")
