"""Finds round spots, light or dark, and measures each one. Most are pips."""

from array import array

from micropython import const

from firmware.camera.geometry import COS, PIXEL, RAYS, SIN, alike, length, sort
from firmware.camera.picture import Picture

_CAPACITY = const(96)
_RINGS = (2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32)  # radii in pixels
_FAINTEST = const(3)  # grey levels
_MAX_OPEN_RAYS = const(4)  # the pips of a blurred six run together
_MIN_ROUNDNESS = const(40)
_MAX_HALO = const(120)


class Pip:
    def __init__(self) -> None:
        self.x = 0
        self.y = 0
        self.radius = 0
        self.polarity = 0
        self.contrast = 0
        self.ground = 0  # the grey level around it
        self.roundness = 0  # its narrowest width as a percentage of its widest
        self.halo = 0  # how uneven its ground is, as a percentage of its contrast
        self.lumps = 0  # how far its outline is from any ellipse, as a percentage of its radius
        self.strength = 0
        self.claimed = 0  # the pip count of the largest face that it is in


class PipFinder:
    """After `find`, the first `count` of `pips` are the frame's strongest spots."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.pips = [Pip() for _ in range(_CAPACITY)]
        self.count = 0
        self._spare = Pip()
        self._reach = array("h", [0] * RAYS)
        self._levels = array("h", [0] * RAYS)

    def find(self) -> None:
        picture = self._picture
        profile = picture.profile
        self.count = 0
        least = max(_FAINTEST, picture.noise() * 5 // 32, profile.min_contrast)
        for ring in _RINGS:
            reach = ring * PIXEL
            if not profile.min_radius <= reach <= profile.max_radius * 3 // 2 + PIXEL:
                continue
            index = picture.next_spot(picture.start_scan(ring), least)
            while index >= 0:
                x, y = picture.x_of(index % picture.width), index // picture.width * PIXEL
                contrast = picture.spot_contrast[0]
                if (
                    contrast * profile.polarity >= 0
                    and not self._known(x, y, reach, contrast)
                    and self._measure(x, y, reach, contrast)
                ):
                    self._keep()
                index = picture.next_spot(index + (ring + 2) // 4, least)

    def _known(self, x: int, y: int, reach: int, contrast: int) -> bool:
        for index in range(self.count):
            pip = self.pips[index]
            if (
                abs(pip.x - x) <= pip.radius
                and abs(pip.y - y) <= pip.radius
                and reach < 4 * pip.radius
                and 0 < contrast * pip.polarity * 7 <= pip.contrast * 8
            ):
                return True
        return False

    def _measure(self, x: int, y: int, reach: int, contrast: int) -> bool:
        """Fills in the spare pip from its outline at half contrast, if it has one."""
        pip, picture = self._spare, self._picture
        pip.x, pip.y = x, y
        pip.polarity = 1 if contrast > 0 else -1
        pip.contrast = abs(contrast)
        pip.ground = picture.at(x, y) - contrast
        for _ in range(2):
            if not self._trace(pip, reach * 3 // 2):
                return False
            self._take_levels(pip)
            if pip.contrast < _FAINTEST:
                return False
        narrowest, widest, lumps = 1 << 14, 1, 0
        for ray in range(RAYS // 2):
            width = self._width(ray) + self._width(ray + 1)
            lumps += abs(self._reach[ray] - self._reach[ray + RAYS // 2])
            narrowest, widest = min(narrowest, width), max(widest, width)
        pip.roundness = 100 * narrowest // widest
        pip.lumps = 200 * lumps // (RAYS * pip.radius)
        pip.strength = pip.contrast * pip.roundness * pip.roundness // (100 + 3 * pip.halo)
        pip.claimed = 0
        profile = picture.profile
        return (
            pip.halo <= _MAX_HALO
            and pip.roundness >= _MIN_ROUNDNESS
            and profile.min_radius <= pip.radius <= profile.max_radius
        )

    def _width(self, ray: int) -> int:
        return self._reach[ray] + self._reach[(ray + RAYS // 2) % RAYS]

    def _trace(self, pip: Pip, limit: int) -> bool:
        """Follows each ray out to half contrast, and moves the pip to its outline's centre."""
        picture, reach = self._picture, self._reach
        x, y, sign = pip.x, pip.y, pip.polarity
        half = sign * pip.ground + pip.contrast // 2
        step = limit // 6
        total = open_rays = 0
        for ray in range(RAYS):
            cos, sin = COS[ray], SIN[ray]
            before = pip.contrast // 2 + 1
            distance = step
            while distance <= limit:
                above = (
                    sign * picture.at(x + (cos * distance >> 8), y + (sin * distance >> 8)) - half
                )
                if above < 0:
                    break
                before = above
                distance += step
            if distance > limit:
                reach[ray] = 0
                open_rays += 1
                if open_rays > _MAX_OPEN_RAYS:
                    return False
            else:
                reach[ray] = max(1, distance + step * above // (before - above))
                total += reach[ray]
        pip.radius = total // (RAYS - open_rays)
        x = y = 0
        for ray in range(RAYS):
            if not reach[ray]:
                reach[ray] = pip.radius * 4 // 3
            x += COS[ray] * reach[ray]
            y += SIN[ray] * reach[ray]
        pip.x += (x + 1024) >> 11
        pip.y += (y + 1024) >> 11
        return True

    def _take_levels(self, pip: Pip) -> None:
        picture, levels = self._picture, self._levels
        x, y, sign = pip.x, pip.y, pip.polarity
        inner, outer = pip.radius // 3, pip.radius * 4 // 3 + PIXEL * 3 // 4
        core = picture.at(x - inner, y) + picture.at(x + inner, y)
        core += picture.at(x, y - inner) + picture.at(x, y + inner)
        for ray in range(RAYS // 2):
            cos, sin = COS[2 * ray], SIN[2 * ray]
            levels[ray] = sign * picture.at(x + (cos * outer >> 8), y + (sin * outer >> 8))
        sort(levels, RAYS // 2)
        pip.ground = sign * levels[3]
        pip.contrast = sign * (core // 4 - pip.ground)
        pip.halo = 100 * (levels[5] - levels[1]) // max(1, pip.contrast)

    def _keep(self) -> None:
        """The spare takes the place of its own weaker twin, a free place, or the weakest pip's."""
        new, pips = self._spare, self.pips
        place = 0
        for index in range(self.count):
            old = pips[index]
            if (
                old.polarity == new.polarity
                and length(old.x - new.x, old.y - new.y) < max(old.radius, new.radius)
                and alike(old.radius, new.radius, 40)
            ):
                place = index
                break
            if old.strength < pips[place].strength:
                place = index
        else:
            if self.count < _CAPACITY:
                place = self.count
                self.count += 1
                pips[place].strength = 0
        if new.strength > pips[place].strength:
            pips[place], self._spare = new, pips[place]
