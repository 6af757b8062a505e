"""Reads the dice in a greyscale frame, or says why not. It allocates nothing per frame."""

from micropython import const

from firmware.camera.clutter import ClutterGauge
from firmware.camera.face import Face
from firmware.camera.geometry import alike, length, sort
from firmware.camera.picture import Picture, make_grey
from firmware.camera.pips import PipFinder
from firmware.camera.profile import DARK, Profile
from firmware.camera.search import FaceSearch
from firmware.devices.shaker import read_refusals as refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DICE = const(3)
_LEAST_MARGIN = const(300)
_NEARLY = const(8)  # pips this near to being too oval
_UPRIGHT = const(650)  # need this much margin
_OVAL = const(85)  # whatever the profile, pips less round than this
_ASLANT = const(450)  # need this much
_BURNT_OUT = const(250)  # a grey level that could hide a dark pip,
_GLARE = const(20)  # if it is this far above the rest of the face
_STRAYS = const(3)  # pips that belong to no face, and so to a die that cannot be read
_CLEAR_LEAD = const(200)  # of margin, over any other face in the same place
_HARD_TO_SEE = (refusals.NO_DICE, refusals.TOO_FEW, refusals.UNCLEAR)


class Reader:
    def __init__(self, width: int, height: int, profile: "dict[str, Any] | None" = None) -> None:
        """Raises ValueError for a size or a profile that cannot be used."""
        self._profile = Profile(width, height, profile)
        self._picture = Picture(width, height, self._profile)
        self._gauge = ClutterGauge(self._picture)
        self.faces = bytearray(MAX_DICE)
        # What the last frame held, for calibration and for a picture of it.
        self.found = PipFinder(self._picture)
        self.search = FaceSearch(self._picture, self.found)
        self.clutter = 0

    def read_colour(self, pixels: bytearray, depth: int, frame: bytearray, dice: int) -> int:
        """As `read`, of each grey that the profile allows, until one shows the dice well enough."""
        seen = 0  # a bit for each count that an earlier grey made likely
        for red, green, blue in self._profile.mixes:
            make_grey(pixels, depth, frame, red, green, blue)
            refusal = self.read(frame, dice)
            if refusal and refusal not in _HARD_TO_SEE:
                break
            now = 0
            for index in range(self.search.count):
                now |= 1 << self.search.faces[index].count
            if not refusal:
                return self._refuse(refusals.UNCLEAR) if seen & ~now else 0
            seen |= now
        return refusal

    def read(self, frame: bytearray, dice: int) -> int:
        """Returns 0 with the first `dice` of `faces` ascending, or a refusal with them all 0."""
        picture = self._picture
        if len(frame) != picture.width * picture.height or not 1 <= dice <= MAX_DICE:
            return self._refuse(refusals.BAD_REQUEST)
        picture.frame = frame
        self.found.find()
        self.search.run()
        self.clutter = self._gauge.percent(self.search.faces, self.search.count)
        if refusal := self._refusal(dice):
            return self._refuse(refusal)
        for index in range(MAX_DICE):
            self.faces[index] = self.search.faces[index].count if index < dice else 0
        sort(self.faces, dice)
        return 0

    def _refuse(self, refusal: int) -> int:
        for index in range(MAX_DICE):
            self.faces[index] = 0
        return refusal

    def _refusal(self, dice: int) -> int:
        search = self.search
        if self.clutter > self._profile.max_clutter:
            return refusals.OBSTRUCTED
        for index in range(search.count):
            if refusal := self._doubt(search.faces[index]):
                return refusal
        if search.count > dice:
            return refusals.TOO_MANY
        if search.count < dice:
            return refusals.TOO_FEW if search.count else refusals.NO_DICE
        return 0

    def _doubt(self, face: Face) -> int:
        if face.polarity == DARK and self._glared(face):
            return refusals.GLARE
        if face.roundness < self._profile.min_roundness or self._strays(face) >= _STRAYS:
            return refusals.COCKED
        if face.roundness < self._profile.min_roundness + _NEARLY and face.margin < _UPRIGHT:
            return refusals.COCKED
        if face.roundness < _OVAL and face.margin < _ASLANT:
            return refusals.COCKED
        if face.margin < max(_LEAST_MARGIN, self._profile.min_margin, face.contest + _CLEAR_LEAD):
            return refusals.UNCLEAR
        return 0

    def _glared(self, face: Face) -> bool:
        burnt = 0
        for point in range(25):
            along, across = point // 5 - 2, point % 5 - 2
            x = face.x + (along * face.ux + across * face.vx) // 2
            y = face.y + (along * face.uy + across * face.vy) // 2
            burnt += self._picture.at(x, y) >= max(_BURNT_OUT, face.darkest_ground + _GLARE)
        return burnt >= 3

    def _strays(self, like: Face) -> int:
        """How many pips like this face's are too far from every face to be on a die's side."""
        strays = 0
        for index in range(self.found.count):
            pip = self.found.pips[index]
            if (
                not pip.claimed
                and pip.polarity == like.polarity
                and alike(pip.radius, like.radius, 70)
                and alike(pip.contrast, like.contrast, 65)
                and abs(pip.ground - like.ground) < like.contrast // 3
            ):
                for other in range(self.search.count):
                    face = self.search.faces[other]
                    if length(pip.x - face.x, pip.y - face.y) < face.pitch * 4:
                        break
                else:
                    strays += 1
        return strays
