"""The head's program, as `lammer dice head` installs it, on a model of OpenMV's `csi` module."""

import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.dice_throws import PROFILE
from firmware.devices.shaker.messages import NOT_MOVED
from firmware.devices.shaker.read_refusals import BAD_REQUEST
from host_tools.commands.dice_head import head
from host_tools.dice.render import WIDTH, render_in_colour, render_throw
from tests.support.micropython import run_on_micropython

PROGRAM = Path(__file__).parent / "on_micropython" / "one_throw.py"
ROWS = {"USUAL_SENSOR": 240, "WIDE_SENSOR": 200}


def answer(drive, sensor, profile_rows, seeds=(1, 2, 3)):
    """The seeds place the dice: as the head starts, before the shake, and after it."""
    profile = json.loads(PROFILE.read_bytes())
    profile |= {"frame": [WIDTH, profile_rows], "region": [0, 0, WIDTH, profile_rows]}
    (drive / "dome.json").write_text(json.dumps(profile | {"max_clutter_percent": 100}))
    head(drive, drive / "dome.json")
    top = (240 - ROWS[sensor]) // 2
    for name, seed in enumerate(seeds):
        rows = render_throw([2, 5], seed)[top * WIDTH : (top + ROWS[sensor]) * WIDTH]
        (drive / str(name)).write_bytes(rows)
    return run_on_micropython(PROGRAM, drive, sensor)


@pytest.mark.parametrize("sensor", ROWS)
def test_it_reads_the_frames_that_each_sensor_calls_qvga(tmp_path, sensor):
    assert answer(tmp_path, sensor, ROWS[sensor]) == [0, 2, 5]


@pytest.mark.parametrize(("sensor", "rows"), [("WIDE_SENSOR", 240), ("USUAL_SENSOR", 200)])
def test_a_profile_of_another_sensor_is_refused_by_name(tmp_path, sensor, rows):
    assert answer(tmp_path, sensor, rows) == [BAD_REQUEST, 0, 0]


def test_the_look_before_the_shake_is_neither_an_old_frame_nor_a_lent_one(tmp_path):
    assert answer(tmp_path, "USUAL_SENSOR", 240, seeds=(1, 2, 2)) == [NOT_MOVED, 0, 0]


@pytest.mark.parametrize(("mix", "read"), [([16, 0, 0], True), ([0, 0, 16], False)])
def test_a_profile_with_a_mix_has_the_head_make_its_own_grey(tmp_path, mix, read):
    """The frames have no blue in them, so only the mix that is asked for can show the dice."""
    profile = {"version": 1, "frame": [WIDTH, 240], "grey_mix_16ths": mix}
    (tmp_path / "dome.json").write_text(json.dumps(profile))
    head(tmp_path, tmp_path / "dome.json")
    for seed in range(3):
        pixels = np.frombuffer(render_in_colour([2, 5], seed, "green"), "u1").astype("<u2")
        (tmp_path / str(seed)).write_bytes(
            (pixels[::3] >> 3 << 11 | pixels[1::3] >> 2 << 5).tobytes()
        )
    assert (run_on_micropython(PROGRAM, tmp_path, "USUAL_SENSOR") == [0, 2, 5]) == read
