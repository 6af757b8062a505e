import json
import random
from pathlib import Path

import pytest

from benchmarks.dice_throws import PROFILE
from firmware.devices.shaker import read_refusals
from host_tools.dice.render import HEIGHT, TROUBLES, WIDTH, render_throw
from tests.support.micropython import run_on_micropython

PROGRAM = Path(__file__).parent / "on_micropython" / "locked_heap.py"


def read_locked(tmp_path, frames, profile="null", size=(WIDTH, HEIGHT)):
    (tmp_path / "frames").write_bytes(b"".join(frames))
    (tmp_path / "profile").write_text(profile)
    return run_on_micropython(PROGRAM, tmp_path / "frames", *size, 3, tmp_path / "profile")


@pytest.mark.parametrize("calibrated", [True, False])
def test_reading_allocates_nothing_and_leaves_the_frame_alone(tmp_path, calibrated):
    frames = [render_throw(faces, 1) for faces in ([3, 1, 2], [6, 5, 4], [])]
    frames += [render_throw([2, 5, 6], 2, trouble) for trouble in TROUBLES]
    report = read_locked(tmp_path, frames, PROFILE.read_text() if calibrated else "null")
    assert report["reads"][:3] == [[0, [1, 2, 3]], [0, [4, 5, 6]], [read_refusals.NO_DICE, [0] * 3]]
    assert not report["changed"]
    assert report["bad_requests"] == [read_refusals.BAD_REQUEST] * 3


def test_memory_does_not_grow_with_the_frame(tmp_path):
    small = read_locked(tmp_path, [bytes(WIDTH * HEIGHT)])
    large = read_locked(tmp_path, [b"\xff" * 1024 * 768], size=(1024, 768))
    assert large["reads"][0][0] == read_refusals.NO_DICE
    assert small["bytes"] == large["bytes"] < 40_000


@pytest.mark.parametrize(("size", "aspect"), [((16, 16), 40), ((17, 40), 100), ((40, 16), 250)])
def test_noise_is_refused_in_frames_of_any_shape(tmp_path, size, aspect):
    profile = json.dumps({"version": 1, "frame": size, "pixel_aspect_percent": aspect})
    frames = [random.Random(seed).randbytes(size[0] * size[1]) for seed in range(2)]
    assert all(refusal for refusal, _ in read_locked(tmp_path, frames, profile, size)["reads"])


def test_each_refusal_fits_a_journal_and_the_display():
    codes = [code for code in vars(read_refusals).values() if isinstance(code, int)]
    assert sorted(codes) == sorted(read_refusals.REFUSALS)
    assert all(0 < code < 32 and len(words) <= 36 for code, words in read_refusals.REFUSALS.items())
