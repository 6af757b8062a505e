"""Reads the dice in a greyscale frame, or says why not. It allocates nothing per frame."""

from micropython import const

from firmware.camera.clutter import ClutterGauge
from firmware.camera.face import Face
from firmware.camera.geometry import alike, length, sort
from firmware.camera.picture import Picture
from firmware.camera.pips import PipFinder
from firmware.camera.profile import Profile
from firmware.camera.search import FaceSearch
from firmware.devices.shaker import read_refusals as refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DICE = const(3)
_CLEAR_LEAD = const(200)  # of margin, over any other face in the same place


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

    def read(self, frame: bytearray, dice: int) -> int:
        """Returns 0 with the first `dice` of `faces` ascending, or a refusal with them all 0."""
        picture = self._picture
        for index in range(MAX_DICE):
            self.faces[index] = 0
        if len(frame) != picture.width * picture.height or not 1 <= dice <= MAX_DICE:
            return refusals.BAD_REQUEST
        picture.frame = frame
        self.found.find()
        self.search.run()
        self.clutter = self._gauge.percent(self.search.faces, self.search.count)
        if refusal := self._refusal(dice):
            return refusal
        for index in range(dice):
            self.faces[index] = self.search.faces[index].count
        sort(self.faces, dice)
        return 0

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
        if face.glared:
            return refusals.GLARE
        if face.roundness < self._profile.min_roundness:
            return refusals.COCKED
        if face.margin < max(self._profile.min_margin, face.contest + _CLEAR_LEAD):
            return refusals.UNCLEAR
        for index in range(self.found.count):
            pip = self.found.pips[index]
            if (
                not pip.claimed
                and pip.polarity == face.polarity
                and length(pip.x - face.x, pip.y - face.y) < face.pitch * 4
                and alike(pip.radius, face.radius, 75)
                and pip.roundness > face.roundness - 10
                and pip.strength * face.count * 10 > face.strength * 8
            ):
                return refusals.UNCLEAR
        return 0
