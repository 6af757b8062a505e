"""Goes back to the pixels to test a fitted face: bare between its pips, and centred on a die."""

from array import array

from firmware.vision.face import Face
from firmware.vision.geometry import COS, PIXEL, RAYS, SIN, length, sort
from firmware.vision.picture import Picture


class Inspector:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._edges = array("h", [0] * RAYS)

    def passes(self, face: Face) -> bool:
        """Also gives a one its pitch, which only the die's outline can tell."""
        if face.roundness < (70 if face.count == 1 else 66 if face.count == 2 else 58):
            return False
        if face.count == 1:
            return self._is_one(face)
        profile = self._picture.profile
        if not profile.min_pitch <= face.pitch <= profile.max_pitch:
            return False
        return self._is_bare(face) and (face.count > 3 or self._is_centred(face))

    def _is_bare(self, face: Face) -> bool:
        """No trace of a pip where another face has one, and an even ground between."""
        keep_off = face.radius * 5 // 4 + PIXEL * 3 // 4
        total = points = 0
        for point in range(25):
            along, across = point // 5 - 2, point % 5 - 2
            x = face.x + (along * face.ux + across * face.vx) // 2
            y = face.y + (along * face.uy + across * face.vy) // 2
            if face.clearance(x, y) < keep_off:
                continue
            rise = (self._picture.at(x, y) - face.ground) * face.polarity * 100 // face.contrast
            if not (along | across) & 1 and not -100 < rise < 50:
                return False
            total += abs(rise)
            points += 1
        return total <= 30 * points

    def _is_centred(self, face: Face) -> bool:
        pitch, edges = face.pitch, self._edges
        limit = pitch * 4
        offset = self._find_edges(face, pitch, limit)
        return (
            edges[1] * 10 >= pitch * 11
            and edges[10] < limit
            and edges[3] * 10 < pitch * 28
            and offset < 35
        )

    def _is_one(self, face: Face) -> bool:
        radius, edges = face.radius, self._edges
        limit = radius * 11
        offset = self._find_edges(face, radius * 4 // 3 + PIXEL, limit)
        face.pitch = edges[5] * 10 // 18
        profile = self._picture.profile
        return (
            edges[1] * 10 >= radius * 24
            and edges[1] * 10 >= edges[8] * 6
            and edges[11] < limit
            and offset < 25
            and profile.min_pitch * 3 // 4 <= face.pitch <= profile.max_pitch * 4 // 3
        )

    def _find_edges(self, face: Face, start: int, limit: int) -> int:
        """Leaves the distances to the die's edge, sorted, and returns how lopsided they are."""
        picture, edges = self._picture, self._edges
        keep_off = face.radius * 4 // 3 + PIXEL
        jump = min(max(face.contrast // 4, 8), 24)
        step = max(PIXEL // 2, face.radius // 3)
        for ray in range(RAYS):
            ground = face.ground
            distance = start
            while distance < limit:
                x, y = face.x + (COS[ray] * distance >> 8), face.y + (SIN[ray] * distance >> 8)
                level = picture.at(x, y)
                if abs(level - ground) <= jump:
                    ground += (level - ground + 2) >> 2  # shading is no edge
                elif face.clearance(x, y) >= keep_off:
                    break
                distance += step
            edges[ray] = min(distance, limit)
        lopsided = 0
        for ray in range(RAYS // 2):
            near, far = edges[ray], edges[ray + RAYS // 2]
            lopsided += 100 * abs(near - far) // (near + far)
        sort(edges, RAYS)
        return lopsided * 2 // RAYS
