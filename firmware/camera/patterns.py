"""Fits pips to the six patterns. Each is symmetric about its centre, seen from any side."""

from firmware.camera.face import Face
from firmware.camera.geometry import alike, length
from firmware.camera.pips import Pip, PipFinder


def matching(a: Pip, b: Pip) -> bool:
    """Whether two pips could be on one face."""
    return (
        a.polarity == b.polarity
        and alike(a.radius, b.radius, 62)
        and alike(a.contrast, b.contrast, 35)
    )


def could_be_diagonal(a: Pip, b: Pip) -> bool:
    radii = a.radius + b.radius
    return (
        abs(a.x - b.x) < 7 * radii
        and matching(a, b)
        and 3 * radii < 2 * length(a.x - b.x, a.y - b.y) < 14 * radii
    )


def fit_one(face: Face, pip: Pip) -> None:
    face.count = face.uy = face.vx = 0
    face.ux = face.vy = pip.radius * 5 // 2  # usual for a pip of that size
    face.add(pip)
    face.summarise()


def fit_line(face: Face, found: PipFinder, a: Pip, b: Pip) -> None:
    """The two or the three whose ends are `a` and `b`."""
    dx, dy = a.x - b.x, a.y - b.y
    face.ux, face.uy = (dx - dy) // 4, (dy + dx) // 4
    face.vx, face.vy = face.uy, -face.ux
    face.count = 0
    face.add(a)
    face.add(b)
    if centre := _between(found, a, b, length(dx, dy) // 10):
        face.add(centre)
    face.summarise()


def fit_square(face: Face, found: PipFinder, a: Pip, b: Pip) -> bool:
    """The four, five or six that has `a` and `b` at opposite corners, if there is one."""
    dx, dy = a.x - b.x, a.y - b.y
    diagonal = length(dx, dy)
    slack = diagonal // 9
    for index in range(found.count):
        c = found.pips[index]
        if abs(c.x - a.x) > diagonal or c is a or c is b or not matching(a, c):
            continue
        side, other_side = length(a.x - c.x, a.y - c.y), length(b.x - c.x, b.y - c.y)
        across = length(a.x + b.x - 2 * c.x, a.y + b.y - 2 * c.y)
        if not (alike(side, other_side, 58) and alike(across, diagonal, 66)):
            continue
        d = _nearest(found, a.x + b.x - c.x, a.y + b.y - c.y, slack * 3 // 2, b)
        if d is None:
            continue
        face.ux, face.uy = (a.x - c.x + d.x - b.x) // 4, (a.y - c.y + d.y - b.y) // 4
        face.vx, face.vy = (a.x - d.x + c.x - b.x) // 4, (a.y - d.y + c.y - b.y) // 4
        face.count = 0
        face.add(a)
        face.add(b)
        face.add(c)
        face.add(d)
        first, second = _between(found, a, c, slack), _between(found, b, d, slack)
        if not (first and second):
            first, second = _between(found, a, d, slack), _between(found, b, c, slack)
        if first and second:
            face.add(first)
            face.add(second)
        elif not alike(side, other_side, 68):
            continue  # two thirds of a six
        elif centre := _between(found, a, b, slack):
            face.add(centre)
        face.summarise()
        return True
    return False


def _between(found: PipFinder, a: Pip, b: Pip, slack: int) -> Pip | None:
    return _nearest(found, (a.x + b.x) // 2, (a.y + b.y) // 2, slack, a)


def _nearest(found: PipFinder, x: int, y: int, slack: int, like: Pip) -> Pip | None:
    nearest = None
    for index in range(found.count):
        pip = found.pips[index]
        if abs(pip.x - x) <= slack and matching(pip, like):
            distance = length(pip.x - x, pip.y - y)
            if distance <= slack:
                nearest, slack = pip, distance
    return nearest
