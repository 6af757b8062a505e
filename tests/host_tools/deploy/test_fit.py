"""`lammer deploy` refuses a table that does not fit, before it touches the board."""

import socket

import pytest

from host_tools.deploy import fit
from host_tools.errors import UserError
from host_tools.files.resources import HW
from host_tools.table_file import load_table
from tests.firmware.heap.largest import LARGEST
from tests.support.cli import lammer_here
from tests.support.tables import CRAPS, table_file


@pytest.mark.parametrize("path", sorted((HW / "tables").glob("*.toml")), ids=lambda path: path.stem)
def test_every_shipped_table_fits(path, program):
    fit.check_fit(load_table(path), program, practice=path.stem == "practice", frozen=False)


def test_a_table_too_big_is_refused_before_the_port_is_opened(tmp_path):
    """Practice keeps its journal in RAM, for which the largest table has no room."""
    table = table_file(tmp_path, LARGEST)
    with socket.create_server(("127.0.0.1", 0)) as board:
        port = f"socket://127.0.0.1:{board.getsockname()[1]}"
        finished = lammer_here("deploy", port, table.path, "--practice")
        board.setblocking(False)
        with pytest.raises(BlockingIOError):
            board.accept()
    assert finished.returncode == 2
    assert "CR-08 does not fit a Pico's memory" in finished.stderr and "--frozen" in finished.stderr


def test_frozen_the_same_table_gets_as_far_as_the_port(tmp_path):
    table = table_file(tmp_path, LARGEST)
    finished = lammer_here("deploy", tmp_path / "no-port", table.path, "--practice", "--frozen")
    assert "Cannot open the port" in finished.stderr


def test_only_the_code_that_a_table_loads_counts(tmp_path, program):
    table = table_file(tmp_path, CRAPS)
    ballast = bytes(60 * fit.KB)
    fit.check_fit(table, program | {"firmware/games/asia/game.mpy": ballast}, False, False)
    with pytest.raises(UserError, match="does not fit a Pico's memory"):
        fit.check_fit(table, program | {"firmware/games/craps/game.mpy": ballast}, False, False)


def test_a_table_too_big_for_a_checkpoint_is_refused(tmp_path, program, monkeypatch):
    monkeypatch.setattr("firmware.journal.checkpoints.CHECKPOINT_BYTES", 4096)
    with pytest.raises(UserError, match="too large for the journal"):
        fit.check_fit(table_file(tmp_path, LARGEST), program, practice=False, frozen=True)
