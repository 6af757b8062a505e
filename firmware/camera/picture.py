"""The loops that touch pixels, in viper. Nothing else in the reader indexes a frame."""

from array import array

import micropython

from firmware.camera.geometry import COS, SIN
from firmware.camera.profile import Profile

TYPE_CHECKING = False
if TYPE_CHECKING:

    def ptr8(buffer: object) -> bytearray: ...
    def ptr32(buffer: object) -> list[int]: ...


class Picture:
    """A frame in square coordinates, whatever the shape of its pixels."""

    def __init__(self, width: int, height: int, profile: Profile) -> None:
        self.frame = bytearray()
        self.width = width
        self.height = height
        self.profile = profile
        self._shape = array("i", (width, height, 102400 // profile.aspect))
        self._ring = array("i", [0] * 8)
        self._scan = array("i", [0] * 4)
        self.spot_contrast = array("i", [0])

    def x_of(self, column: int) -> int:
        return column * 16 * self.profile.aspect // 100

    @micropython.viper
    def at(self, x: int, y: int) -> int:
        """The grey level between pixels. Beyond the frame, its border repeats."""
        shape = ptr32(self._shape)
        width = shape[0]
        x = x * shape[2] >> 10
        if x < 0:
            x = 0
        elif x >= (width - 1) << 4:
            x = ((width - 1) << 4) - 1
        if y < 0:
            y = 0
        elif y >= (shape[1] - 1) << 4:
            y = ((shape[1] - 1) << 4) - 1
        pixels = ptr8(self.frame)
        index = (y >> 4) * width + (x >> 4)
        x &= 15
        y &= 15
        upper = pixels[index] * (16 - x) + pixels[index + 1] * x
        lower = pixels[index + width] * (16 - x) + pixels[index + width + 1] * x
        return (upper * (16 - y) + lower * y + 128) >> 8

    @micropython.viper
    def noise(self) -> int:
        """About the standard deviation of flat ground, in 16ths of a grey level."""
        pixels = ptr8(self.frame)
        end = int(self.width) * int(self.height) - 4
        total = 0
        count = 1
        index = 0
        while index < end:
            bend = pixels[index] + pixels[index + 4] - 2 * pixels[index + 2]
            if bend < 0:
                bend = 0 - bend
            if bend < 24:  # more is an edge
                total += bend
                count += 1
            index += 13
        return total * 8 // count

    def holds(self, x: int, y: int, margin: int) -> bool:
        return (
            margin <= x <= self.x_of(self.width) - margin
            and margin <= y <= self.height * 16 - margin
        )

    def start_scan(self, radius: int) -> int:
        """Prepares `next_spot` for a ring of `radius` pixels, and returns the first index."""
        profile = self.profile
        across = max(2, (radius * 100 + profile.aspect // 2) // profile.aspect)
        for point in range(8):
            column = (COS[2 * point] * across + 128) >> 8
            row = (SIN[2 * point] * radius + 128) >> 8
            # Offsets count from the ring's top, as ptr32 is unsigned on a 64-bit host.
            self._ring[point] = (row + radius) * self.width + column
        # No bound may be negative, for the same reason.
        self._scan[0] = max(profile.left, across)
        self._scan[1] = max(0, min(profile.right, self.width - across))
        self._scan[2] = max(0, min(profile.bottom, self.height - radius))
        self._scan[3] = radius
        return max(profile.top, radius) * self.width

    @micropython.viper
    def next_spot(self, start: int, least: int) -> int:
        """The next pixel that is lighter or darker than all of its ring, or -1.

        `spot_contrast[0]` is then its difference from the ring's mean: `least` or more.
        """
        pixels = ptr8(self.frame)
        ring = ptr32(self._ring)
        scan = ptr32(self._scan)
        width = int(self.width)
        step = (scan[3] + 2) >> 2
        lift = scan[3] * width
        across = ring[0] - lift
        row = start // width
        index = start
        while row < scan[2]:
            if index < row * width + scan[0]:
                index = row * width + scan[0]
            end = row * width + scan[1]
            while index < end:
                centre = pixels[index]
                bend = 2 * centre - pixels[index - across] - pixels[index + across]
                if bend > least or bend + least < 0:
                    sign = 1 if bend > 0 else -1
                    if sign * (2 * centre - pixels[index - lift] - pixels[index + lift]) > least:
                        near = pixels[index - 1] + pixels[index + 1]
                        near += pixels[index - width] + pixels[index + width]
                        centre = (4 * centre + near) >> 3
                        total = 0
                        weakest = 255
                        for point in range(8):
                            rise = sign * (centre - pixels[index - lift + ring[point]])
                            total += rise
                            if rise < weakest:
                                weakest = rise
                        if total >= 8 * least and weakest * 64 >= total:
                            ptr32(self.spot_contrast)[0] = sign * (total >> 3)
                            return index
                index += step
            row += step
        return -1
