"""Finds round spots, light or dark, and measures each one. Most are pips."""

from micropython import const

from firmware.camera.geometry import PIXEL, alike, length
from firmware.camera.picture import Picture

_CAPACITY = const(64)
_RINGS = (2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 37, 49, 64, 85, 112)  # radii in pixels
_FAINTEST = const(3)  # grey levels
_MISSES_A_LEVEL = const(5)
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
        self.strength = 0
        self.claimed = 0  # the count of the face that it lies on


class PipFinder:
    """After `find`, the first `count` of `pips` are the frame's strongest spots, in order."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.pips = [Pip() for _ in range(_CAPACITY)]
        self.count = 0
        self._spare = Pip()

    def find(self) -> None:
        picture = self._picture
        profile = picture.profile
        self.count = 0
        least = max(_FAINTEST, picture.noise() * 5 // 32, profile.min_contrast)
        for ring in _RINGS:
            reach = ring * PIXEL
            if not profile.min_radius * 8 // 5 <= reach <= profile.max_radius * 3 // 2 + PIXEL:
                continue
            self._scan(ring, least)
        pips = self.pips
        for end in range(1, self.count):
            at = end
            while at and pips[at - 1].strength < pips[at].strength:
                pips[at - 1], pips[at] = pips[at], pips[at - 1]
                at -= 1

    def _scan(self, ring: int, least: int) -> None:
        picture, reach = self._picture, ring * PIXEL
        misses = 0  # they raise the bar, so that a cloth's weave is soon passed over
        index = picture.next_spot(picture.start_scan(ring), least)
        while index >= 0:
            x, y = picture.x_of(index % picture.width), index // picture.width * PIXEL
            contrast = picture.spot_contrast[0]
            if contrast * picture.profile.polarity >= 0 and not self._known(x, y, reach, contrast):
                if self._measure(x, y, reach, contrast):
                    self._keep()
                misses += abs(contrast) < 2 * least + misses // _MISSES_A_LEVEL
            index = picture.next_spot(index + (ring + 2) // 3, least + misses // _MISSES_A_LEVEL)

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
            if not picture.trace(pip, reach * 3 // 2):
                return False
            picture.take_levels(pip)
            if pip.contrast < _FAINTEST or pip.halo > 2 * _MAX_HALO:
                return False
        pip.strength = pip.contrast * pip.roundness * pip.roundness // (100 + 3 * pip.halo)
        pip.claimed = 0
        profile = picture.profile
        return (
            pip.halo <= _MAX_HALO
            and pip.roundness >= _MIN_ROUNDNESS
            and profile.min_radius <= pip.radius <= profile.max_radius
        )

    def _keep(self) -> None:
        """The spare takes the place of its own weaker twin, a free place, or the weakest pip's."""
        new, pips = self._spare, self.pips
        place = 0
        for index in range(self.count):
            old = pips[index]
            if (
                abs(old.x - new.x) < 3 * new.radius
                and old.polarity == new.polarity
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
