"""Runs a program from on_micropython/ beside a full, simulated craps table."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from host_tools.files.resources import HW
from host_tools.simulator.folder import TableFolder
from host_tools.table_file import load_table
from host_tools.unix_port.interpreter import find_micropython
from host_tools.unix_port.running import micropython_command, micropython_environment

PROGRAMS = Path(__file__).parent / "on_micropython"


def run_at_full_table(program: str, *arguments: object, sections: str = "") -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "table.toml"
        craps = (HW / "tables" / "craps.toml").read_text(encoding="utf-8")
        path.write_text(craps + '\n[hardware]\nlink = "uart"\n' + sections, encoding="utf-8")
        folder = TableFolder(Path(scratch) / "table")
        folder.install(load_table(path))
        return run_in_folder(folder, PROGRAMS / program, *arguments)


def run_in_folder(folder: TableFolder, program: Path, *arguments: object) -> Any:
    """The JSON that the program prints to standard error. Its output is the table's console."""
    finished = subprocess.run(
        micropython_command(find_micropython(), program, folder.path, *arguments),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=micropython_environment(),
        text=True,
        check=False,
    )
    if finished.returncode:
        raise RuntimeError(f"{program.name} failed: {finished.stderr}")
    return json.loads(finished.stderr)
