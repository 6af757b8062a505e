"""Tries each pattern on the pips, and keeps the best face that passes at each place."""

from micropython import const

from firmware.camera.face import Face
from firmware.camera.geometry import alike, length
from firmware.camera.inspection import Inspector
from firmware.camera.patterns import could_be_diagonal, fit_line, fit_one, fit_square
from firmware.camera.picture import Picture
from firmware.camera.pips import PipFinder

_CAPACITY = const(8)
_SETTLED = const(4)  # a pip of a face this large is not tried as a one
_UNCONTESTED = const(-10000)


class FaceSearch:
    """After `run`, the first `count` of `faces` are the dice in view."""

    def __init__(self, picture: Picture, found: PipFinder) -> None:
        self._found = found
        self._min_margin = picture.profile.min_margin
        self._inspector = Inspector(picture, found)
        self._trial = Face()
        self.faces = [Face() for _ in range(_CAPACITY)]
        self.count = 0

    def run(self) -> None:
        found = self._found
        self.count = 0
        self._try_diagonals(True)
        self._try_diagonals(False)
        for index in range(found.count):
            if found.pips[index].claimed < _SETTLED:
                fit_one(self._trial, found.pips[index])
                self._consider()
        self._drop_the_doubtful()

    def _try_diagonals(self, squares: bool) -> None:
        found = self._found
        for first in range(found.count):
            a = found.pips[first]
            for second in range(first):
                b = found.pips[second]
                if not could_be_diagonal(a, b):
                    continue
                if not squares:
                    fit_line(self._trial, found, a, b)
                    self._consider()
                elif fit_square(self._trial, found, a, b):
                    self._consider()

    def _consider(self) -> None:
        trial, faces = self._trial, self.faces
        if not self._inspector.passes(trial):
            return
        trial.contest = _UNCONTESTED
        for index in range(self.count):
            if faces[index].margin >= trial.margin and _overlap(trial, faces[index]):
                _beat(faces[index], trial)
                return
        for index in range(self.count - 1, -1, -1):
            if _overlap(trial, faces[index]):
                _beat(trial, faces[index])
                self._remove(index)
        if self.count == _CAPACITY:
            worst = 0
            for index in range(_CAPACITY):
                if faces[index].margin < faces[worst].margin:
                    worst = index
            if faces[worst].margin > trial.margin:
                return
            self._remove(worst)
        _claim(trial, trial.count)
        faces[self.count], self._trial = trial, faces[self.count]
        self.count += 1

    def _drop_the_doubtful(self) -> None:
        """Also drops what is far from the surest die's size: a speck, or a screw in the tray."""
        faces = self.faces
        surest = faces[0]
        for index in range(self.count):
            if faces[index].margin > surest.margin:
                surest = faces[index]
        least = self._min_margin // 2
        for index in range(self.count - 1, -1, -1):
            if faces[index].margin < least or not alike(faces[index].radius, surest.radius, 40):
                self._remove(index)

    def _remove(self, index: int) -> None:
        faces = self.faces
        _claim(faces[index], 0)
        self.count -= 1
        faces[index], faces[self.count] = faces[self.count], faces[index]


def _beat(winner: Face, loser: Face) -> None:
    rival = loser.contest if loser.count == winner.count else loser.margin
    winner.contest = max(winner.contest, rival)


def _overlap(a: Face, b: Face) -> bool:
    """Dice that touch are over three pitches apart."""
    return length(a.x - b.x, a.y - b.y) * 10 < (a.pitch + b.pitch) * 14


def _claim(face: Face, count: int) -> None:
    for index in range(face.count):
        face.pips[index].claimed = count
