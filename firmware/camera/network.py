"""A small convolutional network, in integers, that says which face a patch of the frame shows."""

from array import array
from binascii import a2b_base64

from micropython import const

from firmware.camera.face import Face
from firmware.camera.geometry import PATCH
from firmware.camera.picture import Picture, convolve
from firmware.camera.weights import LAYERS

CLASSES = const(7)  # no face, then the one to the six
_LARGEST = const(2048)  # of any layer's output
_LOOKS = const(4)
_SURE = const(600)  # of margin: one look is enough
_HOPELESS = const(-200)
_PER_LEVEL = const(25)  # margin for two levels of the output

# A plan: the input's side and channels; the kernel's side and stride; the output's channels, the
# shift that scales it, and its biases plus 2^24. Each weight is a byte, plus 128.
_LAYERS = [(array("i", plan), a2b_base64(weights)) for plan, weights in LAYERS]


class Network:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.patch = bytearray(PATCH * PATCH)
        self._buffers = (bytearray(_LARGEST), bytearray(_LARGEST))
        self._sums = array("i", [0] * 64)
        self._votes = array("i", [0] * CLASSES)

    def judge(self, face: Face) -> int:
        """Returns the likeliest count at that place, and sets the face's margin for it."""
        votes = self._votes
        for count in range(CLASSES):
            votes[count] = 0
        ux, uy = face.ux, face.uy
        for look in range(_LOOKS):
            self.cut(face, ux, uy)
            self._vote()
            best, rival = 1, 0
            for count in range(2, CLASSES):
                if votes[count] > votes[best]:
                    best = count
            for count in range(1, CLASSES):
                if count != best and votes[count] > votes[rival]:
                    rival = count
            face.margin = (votes[best] - votes[rival]) * _PER_LEVEL // (2 * look + 2)
            if not _HOPELESS < face.margin < _SURE:
                break
            ux, uy = -uy, ux  # a quarter turn gives a fresh opinion
        return best

    def cut(self, face: Face, ux: int, uy: int) -> None:
        rise = face.polarity * face.contrast
        self._picture.cut(self.patch, face.x, face.y, ux, uy, face.ground, rise)

    def _vote(self) -> None:
        source = self.patch
        for index in range(len(_LAYERS)):
            plan, weights = _LAYERS[index]
            target = self._buffers[index & 1]
            convolve(source, target, plan, weights, self._sums)
            source = target
        for count in range(CLASSES):
            self._votes[count] += source[count]
