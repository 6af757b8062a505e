"""Draws a die in perspective, with whichever side faces the camera can see."""

import math
from dataclasses import dataclass
from itertools import pairwise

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
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_CIRCLE = np.array([(math.cos(a), math.sin(a)) for a in np.linspace(0, math.tau, 20)])
_DEPTH = 0.6  # how far below the near face the far one seems, through the plastic

Points = NDArray[np.float64]
Shapes = list[tuple[Points, float]]  # outlines on a face whose edge is 1, and their greys


@dataclass(frozen=True)
class Make:
    """A kind of dice. Lengths are shares of the edge."""

    pitch: float = 0.26
    pip_radius: float = 0.09
    ace: float = 1.0  # how much larger the one's pip is
    deuce: float = 1.0  # how much of the pitch a two's pips are from the centre
    row: float = 1.0  # how much of the pitch is between the pips of a six's row
    worn: float = 0.0  # how much of each corner is rounded off
    shade: float = 0.4  # how much darker a side is than the top
    clear: float = 0.0  # how plainly the far pips show through, from 0 to 1
    printed: bool = False  # a serial number on the six, and logos on the one and the two
    shine: float = 0.0  # how bright the lamp is on edges and in drilled pips, from 0 to 1
    lost: tuple[int, ...] = ()  # which of each face's pips have lost their paint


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
    pen: ImageDraw.ImageDraw, cube: Cube, eye: Points, zoom: int, body: int, pip: int, make: Make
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
        light = 1 - make.shade + make.shade * normal[2]
        sight = (middle - eye) @ np.array([u, v]).T / np.linalg.norm(middle - eye)
        random = np.random.default_rng([face, abs(round(cube.turn * 1000))])
        shapes: Shapes = [(_SQUARE, body)]
        if make.worn:
            outline = np.clip(_CIRCLE * (0.71 - make.worn), -0.48, 0.48)
            shapes = [(np.clip(_CIRCLE * 0.68, -0.5, 0.5), body * 0.8), (outline, body)]
        if make.clear:
            shapes += _far_pips(face, sight, make, body + (pip - body) * make.clear, random)
        if make.printed and face in (1, 2, 6):
            shapes += _print(face, body + (pip - body) * random.uniform(0.4, 1), random)
        shapes += [(outline, pip) for outline in _pips(face, make)]
        if make.shine:
            shapes += _glints(face, make, body, pip, random)
        for outline, shade in shapes:
            points = middle + outline @ np.array([u, v]) * cube.edge
            seen = eye[:2] + (points[:, :2] - eye[:2]) * (eye[2] / (eye[2] - points[:, 2:]))
            pen.polygon((seen * zoom).ravel().tolist(), min(255, round(shade * light)))


def _pips(face: int, make: Make) -> list[Points]:
    radius = make.pip_radius * (make.ace if face == 1 else 1)
    pitch = make.pitch * np.array([1, make.row if face == 6 else 1])
    pitch *= make.deuce if face == 2 else 1
    places = [at for index, at in enumerate(_PATTERNS[face]) if index not in make.lost]
    return [_CIRCLE * radius + at * pitch for at in places]


def _far_pips(
    face: int, sight: Points, make: Make, shade: float, random: np.random.Generator
) -> Shapes:
    """The opposite face's pips, and those of the sides as slivers along the edges."""
    scale = random.uniform(0.75, 1)
    outlines = [outline * scale - sight * _DEPTH for outline in _pips(7 - face, make)]
    for _ in range(random.integers(7)):
        at = (random.choice([-0.44, 0.44]), random.integers(-1, 2) * make.pitch)
        sliver = _CIRCLE * make.pip_radius * (random.uniform(0.2, 0.6), 1) + at
        outlines.append(sliver[:, :: random.choice([-1, 1])])
    return [(np.clip(outline, -0.49, 0.49), shade) for outline in outlines]


def _print(face: int, shade: float, random: np.random.Generator) -> Shapes:
    """Scrawled letters: between a six's rows, around a one, and across a two."""
    count, size = int(random.integers(3, 7)), random.uniform(0.035, 0.07)
    along = np.linspace(-1, 1, count)[:, None]
    if face == 1:
        turns = np.linspace(0, random.uniform(3, 6), 2 * count) + random.uniform(0, 6)
        places = np.column_stack([np.cos(turns), np.sin(turns)]) * random.uniform(0.22, 0.38)
    else:
        places = along * (0.05 * count) * np.array([0, 1] if face == 6 else [0.8, -0.8])
    ends = places[:, None] + random.integers(-1, 2, (4, len(places), 2, 2)) * size
    strokes = [_stroke(start, end, 0.009) for start, end in ends.reshape(-1, 2, 2)]
    if face == 1 and random.random() < 0.4:
        ring = _CIRCLE * random.uniform(0.17, 0.42)
        strokes += [_stroke(start, end, 0.009) for start, end in pairwise(ring)]
    return [(stroke, shade) for stroke in strokes]


def _glints(face: int, make: Make, body: int, pip: int, random: np.random.Generator) -> Shapes:
    aside = random.uniform(-0.5, 0.5, 2) * make.pip_radius
    size = random.uniform(0.1, 0.45) * make.pip_radius
    shapes: Shapes = [
        (_CIRCLE * size + outline.mean(axis=0) + aside, pip + (255 - pip) * make.shine)
        for outline in _pips(face, make)
    ]
    bright = body + (255 - body) * make.shine
    for corner in random.integers(4, size=random.integers(4)):
        start, end = _SQUARE[corner] * 0.9, _SQUARE[corner - 1] * 0.9
        shapes.append((_stroke(start, start + (end - start) * random.random(), 0.015), bright))
        shapes.append((_CIRCLE * random.uniform(0, 0.06) + end * 0.92, bright))
    return shapes


def _stroke(start: Points, end: Points, half_width: float) -> Points:
    along = (end - start) / (np.linalg.norm(end - start) + 1e-9)
    aside = np.array([-along[1], along[0]]) * half_width
    return np.array([start - aside, end - aside, end + aside, start + aside])
