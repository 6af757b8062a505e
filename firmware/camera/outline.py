"""Finds the edge of the die around a face, along rays from its centre."""

from array import array

from firmware.camera.face import Face
from firmware.camera.geometry import COS, PIXEL, RAYS, SIN, sort
from firmware.camera.picture import Picture


class Outline:
    """After `trace`: the distances to the edge in order, and two percentages of their shape."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.edges = array("h", [0] * RAYS)
        self.lopsided = 0  # between opposite rays
        self.outside = 0  # how much lighter it is beyond the edge
        self.ragged = 0  # between neighbours

    def trace(self, face: Face, limit: int) -> None:
        edges = self.edges
        self.outside = 0
        for ray in range(RAYS):
            edges[ray] = self._edge(face, COS[ray], SIN[ray], limit)
        lopsided = ragged = 0
        for ray in range(RAYS):
            edge, opposite, beside = edges[ray], edges[ray - RAYS // 2], edges[ray - 1]
            lopsided += 100 * abs(edge - opposite) // (edge + opposite)
            ragged += 100 * abs(edge - beside) // (edge + beside)
        self.outside //= RAYS
        self.lopsided, self.ragged = lopsided // RAYS, ragged // RAYS
        sort(edges, RAYS)

    def _edge(self, face: Face, cos: int, sin: int, limit: int) -> int:
        """The first plain step in grey, or failing that a faint one: a white die on a pale mat."""
        picture, ground = self._picture, face.ground
        plain = min(max(face.contrast // 3, 14), 36)
        faint = min(max(face.contrast // 8, 6), 12)
        step = max(PIXEL // 2, face.radius // 3)
        distance = _past_the_pips(face, cos, sin)
        edge = limit
        while distance < limit:
            level = picture.at(face.x + (cos * distance >> 8), face.y + (sin * distance >> 8))
            change = abs(level - ground)
            if change > plain:
                further = distance + face.radius + PIXEL // 2  # a glint is thinner than this
                beyond = picture.at(face.x + (cos * further >> 8), face.y + (sin * further >> 8))
                if abs(beyond - ground) > plain:
                    self.outside += beyond - ground
                    return distance
            if change <= faint:
                edge = limit if distance - edge < 2 * step else edge
            elif edge == limit:
                edge = distance
            distance += step
        return edge


def _past_the_pips(face: Face, cos: int, sin: int) -> int:
    keep_off = face.radius * 5 // 4 + PIXEL * 3 // 4
    start = max(face.pitch, 1)
    for index in range(face.count):
        x, y = face.pips[index].x - face.x, face.pips[index].y - face.y
        aside = abs(x * sin - y * cos) >> 8
        if aside < keep_off:
            start = max(
                start, ((x * cos + y * sin) >> 8) + keep_off - aside * aside // keep_off // 2
            )
    return start
