"""Says what to change about a camera's view, from what the reader found in its frames."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from firmware.camera.geometry import PIXEL
from firmware.devices.shaker.read_refusals import COCKED, REFUSALS
from host_tools.dice.process import Frame, Reading

_LEAST_PIP_WIDTH = 5  # pixels
_LEAST_CONTRAST = 45
_LEAST_ROUNDNESS = 78
_MOST_COCKED = 0.25  # of the photos
_BURNT_OUT, _MOST_BURNT = 253, 0.03  # a grey level, and a share of the frame
_MOST_DRIFT = 1.3  # the brightest frame over the darkest


def advice(frames: Sequence[Frame], readings: Sequence[Reading]) -> list[str]:
    levels = [np.frombuffer(frame.pixels, np.uint8) for frame in frames]
    lights = [float(np.median(one)) + 10 for one in levels]
    dice = [die for reading in readings for die in reading.dice]
    lines = []
    if np.mean([np.mean(one >= _BURNT_OUT) for one in levels]) > _MOST_BURNT:
        lines.append("Part of the view is burnt out: shorten the exposure, or diffuse the lamp.")
    if max(lights) > _MOST_DRIFT * min(lights):
        lines.append("The light changes between photos: fix the exposure, and shade the dome.")
    if not dice:
        return [*lines, "No die was found: check the aim, the focus and the light."]
    width = 2 * median(die["radius"] for die in dice) / PIXEL
    if width < _LEAST_PIP_WIDTH:
        lines.append(f"Pips are only {width:.1f} pixels wide: move closer, or use a larger frame.")
    if (contrast := median(die["contrast"] for die in dice)) < _LEAST_CONTRAST:
        lines.append(f"Pips stand out by only {contrast:.0f} grey levels: add light, or refocus.")
    cocked = sum(reading.reason == REFUSALS[COCKED] for reading in readings) / len(readings)
    if cocked > _MOST_COCKED or median(die["roundness"] for die in dice) < _LEAST_ROUNDNESS:
        lines.append("Dice look tilted: mount the camera straight above the dice.")
    return lines
