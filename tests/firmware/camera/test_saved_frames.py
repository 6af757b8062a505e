"""The head's own program, writing to a real FAT file system on a card in memory."""

import json
from pathlib import Path
from zlib import crc32

import pytest

from benchmarks.dice_throws import PROFILE
from firmware.devices.shaker.read_refusals import NO_DICE
from host_tools.commands.dice_head import head
from host_tools.dice.render import render_throw
from tests.support.micropython import run_on_micropython

PROGRAM = Path(__file__).parent / "on_micropython" / "saving_throws.py"
VIEWS = {"before": ([1, 1], 1), "dice": ([2, 5], 3), "empty": ([], 4)}
ENOUGH = 40  # idle steps to save a frame
READ = [0, 2, 5]


@pytest.fixture(scope="module")
def frames():
    return {name: render_throw(*view) for name, view in VIEWS.items()}


@pytest.fixture
def run(tmp_path, frames):
    def throw_all(throws, keep=2, card_bytes=1 << 20, pulled_for=(), settings=None):
        head(tmp_path, PROFILE, keep_frames=keep)
        if settings is not None:
            (tmp_path / "saved" / "keep.json").write_text(settings)
        for name, frame in frames.items():
            (tmp_path / name).write_bytes(frame)
        plan = {"throws": throws, "card_bytes": card_bytes, "pulled_for": pulled_for}
        report = run_on_micropython(PROGRAM, tmp_path, json.dumps(plan))
        assert report["blocks_while_asked"] == 0
        assert report["files"].pop("notes.pgm") == 0
        return report

    return throw_all


def dice(*throws):
    return [(throw, "dice", ENOUGH) for throw in throws]


def numbers(report):
    return sorted(int(name[:10]) for name in report["files"])


def test_it_keeps_the_latest_of_each_kind_and_reads_do_not_push_refusals_out(run, frames):
    report = run([(7, "empty", ENOUGH), *dice(9, 10, 11)])
    whole = {name: crc32(b"P5\n320 240\n255\n" + frame) for name, frame in frames.items()}
    assert report["files"] == {
        f"0000000007-refused-{NO_DICE}.pgm": whole["empty"],
        "0000000010-read-2-5.pgm": whole["dice"],
        "0000000011-read-2-5.pgm": whole["dice"],
    }


def test_an_earlier_journals_frames_go_first(run):
    assert numbers(run(dice(900, 901, 5, 6))) == [5, 6]


def test_a_throw_that_comes_mid_save_is_answered_and_no_mixed_frame_is_left(run):
    report = run([(7, "dice", 5), *dice(9)])
    assert (report["answers"], numbers(report)) == ([READ] * 2, [9])


def test_a_full_card_costs_no_read_and_is_then_left_alone(run):
    report = run(dice(*range(1, 7)), keep=10, card_bytes=140_000)
    assert (report["answers"], numbers(report)) == ([READ] * 6, [1])
    assert report["blocks_while_idle"][3] > 0 and report["blocks_while_idle"][4:] == [0, 0]


def test_a_card_that_fails_for_a_while_costs_only_those_frames(run):
    report = run(dice(1, 2, 3), keep=10, pulled_for=[2])
    assert (report["answers"], numbers(report)) == ([READ] * 3, [1, 3])


@pytest.mark.parametrize("settings", [None, "{"])
def test_nothing_is_written_unless_the_card_asks_for_it(run, settings):
    report = run(dice(1), keep=0, settings=settings)
    assert (report["answers"], report["blocks_while_idle"]) == ([READ], [0])
