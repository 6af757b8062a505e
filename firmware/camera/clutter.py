"""Measures how much of the region is neither mat nor dice: a hand, a cloth, a flood of light."""

from micropython import const

from firmware.camera.face import Face
from firmware.camera.geometry import PIXEL, length, sort
from firmware.camera.picture import Picture

_COLUMNS = const(16)
_ROWS = const(12)
_CELLS = const(_COLUMNS * _ROWS)


class ClutterGauge:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._levels = bytearray(_CELLS)

    def percent(self, dice: list[Face], count: int) -> int:
        levels = self._levels
        for cell in range(_CELLS):
            levels[cell] = self._picture.at(self._x(cell), self._y(cell))
        sort(levels, _CELLS)
        mat = levels[_CELLS // 2]
        odd = 0
        for cell in range(_CELLS):
            x, y = self._x(cell), self._y(cell)
            if abs(self._picture.at(x, y) - mat) > 40 + mat // 6:
                for index in range(count):
                    die = dice[index]
                    if length(die.x - x, die.y - y) < die.pitch * 7 // 2:
                        break
                else:
                    odd += 1
        return odd * 100 // _CELLS

    def _x(self, cell: int) -> int:
        profile = self._picture.profile
        along = (profile.right - profile.left) * (cell % _COLUMNS * 2 + 1) // (2 * _COLUMNS)
        return self._picture.x_of(profile.left + along)

    def _y(self, cell: int) -> int:
        profile = self._picture.profile
        down = (profile.bottom - profile.top) * (cell // _COLUMNS * 2 + 1) // (2 * _ROWS)
        return (profile.top + down) * PIXEL
