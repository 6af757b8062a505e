"""Finds the region of interest: the whole mat, not only where the sample dice fell."""

from collections.abc import Sequence

import numpy as np

from firmware.camera.geometry import PIXEL
from firmware.camera.profile import SMALLEST_SIDE
from host_tools.dice.process import Frame

_MAX_FRAMES = 25
_MAT_SHARE = 0.4  # of a row or column, for the mat to reach that far; it may be round


def mat_region(frames: Sequence[Frame], dice: list[dict[str, int]], aspect: float) -> list[int]:
    """Left, top, right and bottom: the dice's own box, grown while the empty scene is mat."""
    shape = (frames[0].height, frames[0].width)
    stack = [np.frombuffer(frame.pixels, np.uint8).reshape(shape) for frame in frames[:_MAX_FRAMES]]
    empty = np.median(stack, axis=0)
    reach = max(SMALLEST_SIDE, 2 * max(die["pitch"] for die in dice) // PIXEL)
    left, right = _span([round(die["x"] / PIXEL / aspect) for die in dice], 2 * reach, shape[1])
    top, bottom = _span([die["y"] // PIXEL for die in dice], 2 * reach, shape[0])
    mat = np.median(empty[top:bottom, left:right])
    is_mat = abs(empty - mat) < 25 + mat / 4
    columns = _grown(left, right, (is_mat[top:bottom].mean(axis=0) > _MAT_SHARE).tolist())
    rows = _grown(top, bottom, (is_mat[:, left:right].mean(axis=1) > _MAT_SHARE).tolist())
    # The top of a die against the wall is seen beyond the mat's edge.
    left, right = _span(columns, reach // 2, shape[1])
    top, bottom = _span(rows, reach // 2, shape[0])
    return [left, top, right, bottom]


def _span(places: list[int], margin: int, size: int) -> tuple[int, int]:
    return max(0, min(places) - margin), min(size, max(places) + margin)


def _grown(start: int, end: int, is_mat: list[bool]) -> list[int]:
    while start > 0 and is_mat[start - 1]:
        start -= 1
    while end < len(is_mat) and is_mat[end]:
        end += 1
    return [start, end]
