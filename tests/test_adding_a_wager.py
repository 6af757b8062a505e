"""The manual's way from an idea to a table: each command as printed, and each line it quotes."""

import re
import shlex
import subprocess
import time
from pathlib import Path

import httpx2

from host_tools.files.resources import HW, ROOT
from host_tools.odds.whole_table import odds_as_json
from host_tools.table_file import load_table
from tests.support.cli import LAMMER, lammer

PAGE = (ROOT / "docs" / "adding-a-wager.md").read_text(encoding="utf-8")
PATIENCE_SECONDS = 120


def squeezed(text):
    return " ".join(text.split())


def run(line):
    if not line.startswith("lammer "):
        subprocess.run(line, shell=True, check=True, timeout=PATIENCE_SECONDS)
        return ""
    arguments = shlex.split(line, comments=True)[1:]
    if arguments[0] == "sim":
        return visit(arguments)
    done = lammer(*arguments)
    assert done.returncode == (2 if "# exits 2" in line else 0), (line, done.stdout, done.stderr)
    return done.stdout + done.stderr


def visit(arguments):
    """Follow the link that the server prints. It keeps off the user's own port and folder."""
    log = Path("sim.log")
    command = [LAMMER, *arguments, "--port", "0", "--state", "state"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (link := re.search(r"http://\S+/login\?link=\S+", log.read_text())):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            page = httpx2.get(
                link[0], follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=False
            )
            assert page.status_code == 200 and "CR-12" in page.text
        finally:
            server.terminate()
            server.wait(PATIENCE_SECONDS)
    return ""


def test_the_commands_run_and_print_what_the_page_quotes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table, said, quoted = Path("hard.toml"), "", 0
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL):
        if language == "toml" and table.exists():
            table.write_text(re.sub(rf"(?m)^{block.split()[0]} = .*\n", block, table.read_text()))
        elif language == "toml":
            table.write_text(block)
        elif language == "sh":
            said = squeezed("".join(map(run, block.splitlines())))
        else:
            assert [line for line in block.splitlines() if squeezed(line) not in said] == [], said
            quoted += 1
    assert quoted == 5


def test_the_shipped_example_keeps_the_edge_for_the_house():
    sheets = odds_as_json(load_table(HW / "tables" / "own-wagers.toml").config())
    assert len(sheets) == 3 and all(sheet["house_edge"] > 0 for sheet in sheets.values())
