"""Measures a fitted face's flaws, in its pips and in the pixels. Too many, and it is no face."""

from array import array

from micropython import const

from firmware.camera import flaws
from firmware.camera.face import Face
from firmware.camera.geometry import PIXEL, RAYS, length
from firmware.camera.outline import Outline
from firmware.camera.picture import Picture
from firmware.camera.pips import PipFinder
from firmware.camera.profile import DARK
from firmware.camera.weights import ALLOWANCES, WEIGHTS

DOUBT = const(-150)  # a face with a margin from here to 0 is not read, but can contest a reading
_WORST = const(100)
_BURNT_OUT = const(250)  # a grey level that could hide a dark pip,
_GLARE = const(10)  # if it is this far above the rest of the face


class Inspector:
    def __init__(self, picture: Picture, found: PipFinder) -> None:
        self._picture = picture
        self._found = found
        self._outline = Outline(picture)
        self.flaws = array("h", [0] * flaws.COUNT)

    def passes(self, face: Face) -> bool:
        """Sets its margin, and a one's pitch, which only the die's outline can tell."""
        for flaw in range(flaws.COUNT):
            self.flaws[flaw] = 0
        self._weigh_pips(face)
        if self._margin(face) < DOUBT:
            return False
        if face.count == 1:
            self._outline.trace(face, face.radius * 12)
            face.pitch = max(1, self._outline.edges[RAYS // 2 - 2] // 2)
            face.ux = face.vy = face.pitch * 7 // 8
        if not self._has_room(face):
            return False
        self._weigh_pattern(face)
        self._weigh_rivals(face)
        if self._margin(face) < DOUBT:
            return False
        self._weigh_ground(face)
        if self._margin(face) < DOUBT:
            return False
        if face.count > 1:
            self._outline.trace(face, face.pitch * 5)
        if not self._weigh_outline(face):
            return False
        face.margin = self._margin(face)
        return face.margin >= DOUBT

    def _note(self, flaw: int, size: int) -> None:
        """Keeps the worst of each flaw."""
        self.flaws[flaw] = min(max(size, self.flaws[flaw]), _WORST)

    def _margin(self, face: Face) -> int:
        cost = 0
        for flaw in range(flaws.COUNT):
            cost += WEIGHTS[flaw] * self.flaws[flaw]
        return ALLOWANCES[face.count - 1] - cost // 10

    def _has_room(self, face: Face) -> bool:
        profile = self._picture.profile
        slack = face.pitch // 6 if face.count == 1 else 0
        return (
            profile.min_pitch - slack <= face.pitch <= profile.max_pitch + 2 * slack
            and self._picture.holds(face.x, face.y, face.pitch * 3 // 2 + 3 * slack)
        )

    def _weigh_pips(self, face: Face) -> None:
        lumps = 0
        for index in range(face.count):
            pip = face.pips[index]
            lumps += pip.lumps
            size = 100 * abs(pip.radius - face.radius) // face.radius
            shade = pip.ground - face.ground + face.polarity * (pip.contrast - face.contrast)
            shade = 100 * abs(shade) // face.contrast
            self._note(flaws.MOST_OVAL, 90 - pip.roundness)
            self._note(flaws.HALO, pip.halo)
            self._note(flaws.UNLIKE_SIZE, size)
            self._note(flaws.ODD_PIP, size + shade - 30)
            self._note(flaws.UNLIKE_SHADE, shade)
        self._note(flaws.OVAL, 90 - face.roundness)
        self._note(flaws.LUMPY, 3 * lumps // (2 * face.count))
        self._note(flaws.DIM, 100 - face.contrast)
        self._note(flaws.TINY, (40 - face.radius) * 4)

    def _weigh_pattern(self, face: Face) -> None:
        spacing = 100 * face.pitch // face.radius
        self._note(flaws.CROWDED, 220 - spacing)
        self._note(flaws.SPARSE, (spacing - 330) // 3)
        u, v = length(face.ux, face.uy), length(face.vx, face.vy)
        one = length(face.ux + face.vx, face.uy + face.vy)
        other = length(face.ux - face.vx, face.uy - face.vy)
        self._note(flaws.SKEWED, 100 * abs(one - other) // face.pitch)
        if face.count != 6:  # a six's rows may stand apart
            self._note(flaws.SKEWED, 100 * abs(u - v) // face.pitch)
        for index in range(face.count):
            pip = face.pips[index]
            mirrored = face.clearance(2 * face.x - pip.x, 2 * face.y - pip.y)
            self._note(flaws.MISPLACED, 100 * mirrored // face.pitch)

    def _weigh_ground(self, face: Face) -> None:
        """Samples the face between its pips: at the nine places for one, and halfway between."""
        keep_off = face.radius * 5 // 4 + PIXEL * 3 // 4
        total = points = burnt = 0
        for point in range(25):
            along, across = point // 5 - 2, point % 5 - 2
            x = face.x + (along * face.ux + across * face.vx) // 2
            y = face.y + (along * face.uy + across * face.vy) // 2
            if face.clearance(x, y) < keep_off:
                continue
            level = self._picture.at(x, y)
            rise = (level - face.ground) * face.polarity * 100 // face.contrast
            if level >= _BURNT_OUT and level > face.ground + _GLARE:
                burnt += 1
            if not (along | across) & 1:
                self._note(flaws.TRACE, rise // 2)
            total += min(abs(rise), _WORST)
            points += 1
        self._note(flaws.MOTTLED, total // max(1, points))
        face.glared = burnt >= 3 and face.polarity == DARK

    def _weigh_rivals(self, face: Face) -> None:
        peers = 0
        near = max(face.pitch * 7 // 2, face.radius * 7)
        for index in range(self._found.count):
            pip = self._found.pips[index]
            distance = length(pip.x - face.x, pip.y - face.y)
            if distance > near or pip.radius > 3 * face.radius or not face.clearance(pip.x, pip.y):
                continue
            share = 100 * pip.strength * face.count // max(1, face.strength)
            share = share * min(pip.radius, face.radius * 3 // 2) // face.radius
            self._note(flaws.OUTSHONE, (share - 80) // 2)
            if pip.polarity == face.polarity and distance < face.pitch * 3:
                unlike = 100 * abs(pip.contrast - face.contrast) // face.contrast
                unlike += 200 * abs(pip.radius - face.radius) // face.radius
                unlike += 2 * max(0, face.roundness - pip.roundness)
                peers += max(0, 100 - unlike)
                if distance < face.pitch * 2:
                    self._note(flaws.RIVAL, share)
        self._note(flaws.PEERS, peers // 2)

    def _weigh_outline(self, face: Face) -> bool:
        """False for a one or a two with no die around it: any spot or pair of spots is that."""
        outline, pitch = self._outline, face.pitch
        edges = outline.edges
        self._note(flaws.CRAMPED, 170 - 100 * edges[3] // pitch)
        self._note(flaws.BOUNDLESS, 50 * edges[11] // pitch - 125)
        self._note(flaws.LOPSIDED, 2 * outline.lopsided)
        self._note(flaws.RAGGED, 2 * outline.ragged)
        self._note(flaws.UNSQUARE, 100 - 100 * edges[1] // edges[10])
        self._note(flaws.NO_DIE, 50 * edges[6] // pitch - 110)
        self._note(flaws.DWARFED, 15 * edges[8] // face.radius - 100)
        self._note(flaws.SWOLLEN, 200 - 50 * edges[8] // face.radius)
        away = max(0, -face.polarity * outline.outside)
        self._note(flaws.CORNER, 100 * away // (away + 2 * face.contrast))
        return face.count > 2 or edges[7] < (
            face.radius * 11 if face.count == 1 else pitch * 9 // 2
        )
