"""`lammer deploy` refuses a table that does not fit, before it touches the board."""

import re
import socket

import pytest

from host_tools.deploy import fit
from host_tools.errors import UserError
from host_tools.files.resources import HW
from host_tools.table_file import load_table
from tests.firmware.heap.largest import LARGEST
from tests.support.cli import lammer_here
from tests.support.own_wagers import FOUR_OF_24, ONE_OF_96, TWELVE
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


@pytest.mark.parametrize("text", [ONE_OF_96, FOUR_OF_24, TWELVE], ids=["1", "4", "12"])
def test_96_places_or_12_wagers_fit_the_stock_image(tmp_path, program, text):
    fit.check_fit(table_file(tmp_path, text), program, practice=False, frozen=False)


def test_a_table_whose_state_is_too_large_is_told_how_many_spots_would_fit(tmp_path):
    def check(spots):
        fit.check_journal(table_file(tmp_path, TWELVE.replace("spots = 3", f"spots = {spots}")))

    with pytest.raises(UserError, match="It would fit with") as refusal:
        check(14)
    most = int(re.search(r"with (\d+) spots", str(refusal.value))[1])
    check(most)
    with pytest.raises(UserError):
        check(most + 1)


def test_the_spots_advised_pass_every_check(tmp_path, program, monkeypatch):
    def table(spots, more=""):
        return table_file(tmp_path, TWELVE.replace("spots = 3", f"spots = {spots}") + more)

    # A heap with just the room for five spots.
    monkeypatch.setattr(fit, "MARGIN_BYTES", 100 * fit.KB)
    monkeypatch.setattr(fit, "HEAP_BYTES", 100 * fit.KB + fit.estimate_heap(table(5), program))
    for spots, more, words in (
        (14, "", "too large for the journal.* with 5 spots"),
        (6, "", "Pico's memory.* with 5 spots"),
        (14, "[hardware]\nsecond_panel_from = 6", r"counts or spots\.$"),
    ):
        with pytest.raises(UserError, match=words):
            fit.check_fit(table(spots, more), program, practice=False, frozen=False)
    fit.check_fit(table(5), program, practice=False, frozen=False)


def test_a_description_that_is_too_long_is_told_what_to_shorten(tmp_path):
    wordy = re.sub(r"(?m)^m(\d+)", r"a-marker-of-long-name-\1", ONE_OF_96)
    with pytest.raises(UserError, match=r"bytes of 4,000\. Shorten"):
        fit.check_journal(table_file(tmp_path, wordy))
