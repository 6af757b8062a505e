"""`lammer demo`, as `make demo` runs it."""

import subprocess

import pytest

from tests.support.cli import lammer


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return lammer("demo", stdin=subprocess.DEVNULL, cwd=tmp_path_factory.mktemp("away"), timeout=60)


def test_it_ends_by_itself_from_any_folder(demo):
    assert demo.returncode == 0, demo.stderr
    assert "Traceback" not in demo.stderr


@pytest.mark.parametrize(
    ("place", "stake", "win", "level"),
    [
        ("spot 1 hot-roller", "$5.00", "$50.00", 3),
        ("spot 3 hot-roller", "$5.00", "$25.00", 2),
        ("spot 1 sharp-shooter", "$5.00", "$25.00", 3),
        ("spot 2 sharp-shooter", "$25.00", "$125.00", 3),
    ],
)
def test_each_win_is_settled_and_then_paid(demo, place, stake, win, level):
    _, settled, later = demo.stdout.partition(f"{place} {stake} wins {win} at level {level}")

    assert settled
    assert f"paid {place} {win}" in later


def test_it_draws_the_markers_and_the_dealers_display(demo):
    assert "[1-3][2-2][1-4][2-3] 1-5" in demo.stdout
    assert "PAY $50.00" in demo.stdout


def test_it_plays_and_audits_every_game(demo):
    assert "spot 2 sharp-shooter: pay $75.00" in demo.stdout
    assert "spot 2 asia-bonus $5.00 wins $750.00" in demo.stdout
    assert "in 3 journals" in demo.stdout


def test_a_bad_micropython_is_named(tmp_path):
    finished = lammer("demo", "--micropython", tmp_path / "absent")

    assert finished.returncode == 2
    assert "absent does not exist" in finished.stderr


def test_it_ends_by_naming_the_command_that_opens_the_table(demo):
    assert demo.stdout.rstrip().endswith("lammer sim")
