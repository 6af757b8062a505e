"""Measures how much of the region is neither mat nor dice: a hand, a cloth, a flood of light."""

from micropython import const

from firmware.camera.face import Face
from firmware.camera.geometry import PIXEL, length
from firmware.camera.picture import Picture

_COLUMNS = const(16)
_ROWS = const(12)
_CELLS = const(_COLUMNS * _ROWS)


class ClutterGauge:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._levels = bytearray(_CELLS)
        self._tally = bytearray(256)
        profile = picture.profile
        width, height = profile.right - profile.left, profile.bottom - profile.top
        self._xs = [
            picture.x_of(profile.left + width * (2 * column + 1) // (2 * _COLUMNS))
            for column in range(_COLUMNS)
        ]
        self._ys = [
            (profile.top + height * (2 * row + 1) // (2 * _ROWS)) * PIXEL for row in range(_ROWS)
        ]

    def percent(self, dice: list[Face], count: int) -> int:
        levels, tally = self._levels, self._tally
        xs, ys = self._xs, self._ys
        for cell in range(_CELLS):
            levels[cell] = self._picture.at(xs[cell % _COLUMNS], ys[cell // _COLUMNS])
            tally[levels[cell]] += 1
        mat = darker = 0
        for level in range(256):
            if darker <= _CELLS // 2:
                mat = level
            darker += tally[level]
            tally[level] = 0
        odd = 0
        for cell in range(_CELLS):
            if abs(levels[cell] - mat) > 40 + mat // 6:
                x, y = xs[cell % _COLUMNS], ys[cell // _COLUMNS]
                for index in range(count):
                    die = dice[index]
                    if length(die.x - x, die.y - y) < die.pitch * 7 // 2:
                        break
                else:
                    odd += 1
        return odd * 100 // _CELLS
