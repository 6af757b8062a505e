import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from host_tools.errors import UserError
from host_tools.unix_port import interpreter
from host_tools.unix_port.interpreter import find_micropython

GOOD = "micropython 1 29 linux"


def program(path, answer=GOOD):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho {answer}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with no MicroPython. Gives the path that an installed copy would have."""
    monkeypatch.delenv("LAMMER_MICROPYTHON", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("LAMMER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "micropython-1.29" / "bin" / "micropython"


@pytest.fixture
def downloads(bare, monkeypatch):
    calls = []

    def download(staged, final, _):
        calls.append(final)
        time.sleep(0.05)  # long enough for a rival to reach the lock
        program(staged / "bin" / "micropython")

    monkeypatch.setattr(interpreter, "_download", download)
    return calls


def test_real_interpreter_runs():
    code = "import sys; print(sys.implementation.name)"
    assert subprocess.check_output([find_micropython(), "-c", code], timeout=60) == b"micropython\n"


def test_order_is_argument_variable_path_cache(bare, tmp_path, monkeypatch):
    assert find_micropython(program(bare)) == find_micropython() == bare
    on_path = program(tmp_path / "bin" / "micropython", "micropython 1 28 darwin")
    assert find_micropython() == on_path
    monkeypatch.setenv("LAMMER_MICROPYTHON", str(program(tmp_path / "variable")))
    assert find_micropython() == tmp_path / "variable"
    assert find_micropython(program(tmp_path / "argument")) == tmp_path / "argument"


def test_named_file_here_beats_its_namesake_on_the_path(bare, tmp_path, monkeypatch):
    program(tmp_path / "bin" / "micropython")
    here = program(tmp_path / "micropython")
    monkeypatch.chdir(tmp_path)
    assert find_micropython(Path("./micropython")) == here


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("micropython 1 9 linux", "is MicroPython 1.9"),
        ("micropython 1 29 win32", "is MicroPython for win32"),
        ("hello", "is not MicroPython"),
        ("no libffi >&2; exit 127", "no libffi"),
    ],
)
def test_unfit_named_program_is_an_error(tmp_path, answer, fault):
    with pytest.raises(UserError, match=fault):
        find_micropython(program(tmp_path / "named", answer))


def test_cpython_is_never_taken():
    with pytest.raises(UserError, match="is not MicroPython"):
        find_micropython(Path(sys.executable))


def test_stale_variable_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("LAMMER_MICROPYTHON", str(tmp_path / "gone"))
    with pytest.raises(UserError, match=r"LAMMER_MICROPYTHON\) does not exist"):
        find_micropython()


def test_old_one_on_the_path_is_passed_over_aloud(bare, tmp_path, capsys):
    program(tmp_path / "bin" / "micropython", "micropython 1 19 linux")
    program(bare)
    assert find_micropython() == bare
    assert "is MicroPython 1.19" in capsys.readouterr().err


def test_rivals_install_once_and_say_so_on_stderr(bare, downloads, capsys):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(find_micropython, [None] * 4)) == [bare] * 4
    assert len(downloads) == 1
    output = capsys.readouterr()
    assert (output.out, output.err.count("Installing MicroPython")) == ("", 1)


def test_damaged_copy_and_interrupted_install_are_replaced(bare, downloads, tmp_path):
    program(bare, "; exit 1")
    leftover = program(tmp_path / "cache" / "micropython-1.29.partial-x" / "file")
    assert find_micropython() == bare
    assert len(downloads) == 1
    assert not leftover.parent.exists()


def test_failed_download_gives_its_cause_and_leaves_nothing(bare, tmp_path, monkeypatch):
    offline = program(tmp_path / "python", "dns error >&2; exit 1")
    monkeypatch.setattr(sys, "executable", str(offline))
    with pytest.raises(UserError, match=r"(?s)dns error.*needs the internet.*LAMMER_MICROPYTHON"):
        find_micropython()
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["install.lock"]


def test_unusable_cache_folder_is_named(bare, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(UserError, match="Set LAMMER_CACHE"):
        find_micropython()
