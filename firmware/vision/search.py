"""Tries each pattern on the pips, and keeps the strongest face that passes at each place."""

from micropython import const

from firmware.vision.face import Face
from firmware.vision.geometry import length
from firmware.vision.inspection import Inspector
from firmware.vision.patterns import could_be_diagonal, fit_line, fit_one, fit_square
from firmware.vision.picture import Picture
from firmware.vision.pips import PipFinder

_CAPACITY = const(8)


class FaceSearch:
    """After `run`, the first `count` of `faces` are the dice in view."""

    def __init__(self, picture: Picture, found: PipFinder) -> None:
        self._found = found
        self._inspector = Inspector(picture)
        self._trial = Face()
        self.faces = [Face() for _ in range(_CAPACITY)]
        self.count = 0
        self.strongest_misfit = 0  # of the squares of pips that failed their inspection

    def run(self) -> None:
        found = self._found
        self.count = self.strongest_misfit = 0
        self._try_diagonals(True)
        self._try_diagonals(False)
        for index in range(found.count):
            if not found.pips[index].claimed:
                fit_one(self._trial, found.pips[index])
                self._consider()

    def _try_diagonals(self, squares: bool) -> None:
        found = self._found
        settled = 4 if squares else 3
        for first in range(found.count):
            a = found.pips[first]
            for second in range(first):
                b = found.pips[second]
                if a.claimed >= settled and b.claimed >= settled and not squares:
                    continue
                if not could_be_diagonal(a, b):
                    continue
                if not squares:
                    fit_line(self._trial, found, a, b)
                    self._consider()
                elif fit_square(self._trial, found, a, b):
                    self._consider()

    def _consider(self) -> None:
        trial, faces = self._trial, self.faces
        if self._outdone(trial) or not self._inspector.passes(trial) or self._outdone(trial):
            return
        index = 0
        while index < self.count:
            if _overlap(trial, faces[index]):
                _claim(faces[index], 0)
                self.count -= 1
                faces[index], faces[self.count] = faces[self.count], faces[index]
            else:
                index += 1
        if self.count < _CAPACITY:  # so many are refused in any case
            _claim(trial, trial.count)
            faces[self.count], self._trial = trial, faces[self.count]
            self.count += 1

    def _outdone(self, trial: Face) -> bool:
        for index in range(self.count):
            face = self.faces[index]
            if face.strength >= trial.strength and _overlap(trial, face):
                return True
        return False


def _overlap(a: Face, b: Face) -> bool:
    """Dice that touch are over three pitches apart."""
    return length(a.x - b.x, a.y - b.y) * 10 < (a.pitch + b.pitch) * 14


def _claim(face: Face, count: int) -> None:
    for index in range(face.count):
        face.pips[index].claimed = count
