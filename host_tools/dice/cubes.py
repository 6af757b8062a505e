"""Draws a die in perspective, with whichever side faces the camera can see."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import ImageDraw

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_PATTERNS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_PITCH, _PIP_RADIUS = 0.26, 0.09  # as shares of the edge
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_CIRCLE = np.array([(math.cos(a), math.sin(a)) for a in np.linspace(0, math.tau, 20)])


@dataclass(frozen=True)
class Cube:
    top: int
    x: float
    y: float
    edge: float
    turn: float
    tilt: float
    side: int  # 0 to 3: which of the faces beside the top one points along `turn`


def draw_cube(
    pen: ImageDraw.ImageDraw, cube: Cube, eye: NDArray[np.float64], zoom: int, body: int, pip: int
) -> None:
    along = np.array([math.cos(cube.turn), math.sin(cube.turn), 0])
    across = np.array([-along[1], along[0], 0])
    up = np.array([0, 0, 1.0])
    cos, sin = math.cos(cube.tilt), math.sin(cube.tilt)
    along, up = along * cos + up * sin, up * cos - along * sin
    centre = np.array([cube.x, cube.y, cube.edge / 2])
    sides = [face for face in _PATTERNS if face not in (cube.top, 7 - cube.top)]
    front = sides[cube.side]
    left = next(face for face in sides if face not in (front, 7 - front))
    for face, normal, u, v in (
        (front, along, across, up),
        (7 - front, -along, across, up),
        (left, across, along, up),
        (7 - left, -across, along, up),
        (cube.top, up, along, across),
    ):
        middle = centre + normal * cube.edge / 2
        if normal @ (eye - middle) <= 0:
            continue
        light = 0.6 + 0.4 * normal[2]
        shapes = [(_SQUARE, body)]
        shapes += [(_CIRCLE * _PIP_RADIUS + np.array(at) * _PITCH, pip) for at in _PATTERNS[face]]
        for outline, shade in shapes:
            points = middle + outline @ np.array([u, v]) * cube.edge
            seen = eye[:2] + (points[:, :2] - eye[:2]) * (eye[2] / (eye[2] - points[:, 2:]))
            pen.polygon((seen * zoom).ravel().tolist(), round(shade * light))
