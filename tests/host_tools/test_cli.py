"""The command starts quickly because it imports only what it is about to run."""

import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from host_tools.commands.group import COMMANDS
from tests.support.cli import lammer, lammer_here

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from host_tools.cli import main
main()
"""


def imported_by(*arguments):
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    return set(finished.stderr.splitlines()[-1].split())


def test_version_imports_no_library_and_no_command():
    modules = imported_by("--version")
    assert "host_tools.cli" in modules
    assert not modules & {"typer", "rich", "importlib.metadata", "host_tools.commands", "firmware"}


def test_a_command_imports_no_other_command_nor_their_libraries(tmp_path):
    modules = imported_by("audit", "--db", tmp_path / "absent.db")
    assert [name for name in COMMANDS if f"host_tools.commands.{name}" in modules] == ["audit"]
    assert not modules & {"fastapi", "uvicorn", "scipy", "numpy", "PIL", "mpremote", "jinja2"}


@pytest.mark.parametrize("rest", [(), ("audit",)])
def test_version_is_the_installed_one(rest):
    finished = lammer("--version", *rest)
    assert (finished.returncode, finished.stdout) == (0, f"lammer {version('lammer')}\n")


def test_help_lists_every_command_with_its_help():
    assert tuple(re.findall(r"^│ ([\w-]+) +[A-Z]\w+ ", lammer("--help").stdout, re.M)) == COMMANDS


def test_a_mistyped_command_is_offered_the_nearest():
    finished = lammer_here("audti")
    assert finished.returncode == 2 and "Did you mean 'audit'?" in finished.stderr
