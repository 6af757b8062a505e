"""Groups of lamps on the LED strips, and colours that keep within the supply's current."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from neopixel import NeoPixel

DARK = bytes(3)
USUAL_TIMING = (320, 850, 700, 590)  # nanoseconds: a 0 bit high and low, then a 1 bit
_NO_LAMP = const(0xFF)
_END = const(0xFE)

# A WS2812B draws up to this much for each colour at full, and the second when dark.
CHANNEL_MA = 20
IDLE_MA = 1
# No colour asks for more than this, summed over red, green and blue.
BRIGHTEST = 384
# Below this level of 255, colours can no longer be told apart.
DIMMEST_LEVEL = 8

WHITE = (128, 128, 128)
RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLUE = (0, 96, 255)
AMBER = (255, 128, 0)
CYAN = (0, 192, 192)


def least_budget_ma(pixels: int) -> int:
    return pixels * IDLE_MA + pixels * DIMMEST_LEVEL * BRIGHTEST * CHANNEL_MA // (255 * 255) + 1


def light_level(pixels: int, budget_ma: int, percent: int) -> int:
    """The level, of 255, at which every pixel can show the brightest colour within the budget."""
    if budget_ma < least_budget_ma(pixels):
        raise ValueError(f"{budget_ma} mA cannot light {pixels} pixels")
    spare_ma = budget_ma - pixels * IDLE_MA
    affordable = spare_ma * 255 * 255 // (max(pixels, 1) * BRIGHTEST * CHANNEL_MA)
    return min(affordable, max(255 * percent // 100, DIMMEST_LEVEL))


class Strips:
    """Every strip of the table, and its lamps in groups: one lamp for each bit of a signal.

    Lamps are written straight into the driver's buffer, as `strip[i] = colour` costs several
    times as much. Only strips that have changed are sent.
    """

    def __init__(self, strips: "list[NeoPixel]", budget_ma: int, percent: int) -> None:
        self._strips = strips
        self._level = light_level(sum(len(strip) for strip in strips), budget_ma, percent)
        # One bit a strip. At boot the lamps may still hold an older frame.
        self._changed = (1 << len(strips)) - 1
        # For each group: its strip, the pixel of each bit, _END. An object each would take 10 KB.
        self._groups = bytearray(1)

    def add_group(self, strip: int, pixels: list[int]) -> int:
        """Returns the group's handle, which is never 0. A pixel of -1 is a bit with no lamp."""
        group = len(self._groups)
        self._groups.extend(bytes([strip] + [pixel & _NO_LAMP for pixel in pixels] + [_END]))
        return group

    def colour(self, rgb: tuple[int, int, int]) -> bytes:
        """A colour at this table's level, in the order that the driver sends it."""
        wire = bytearray(3)
        for channel in range(3):
            wire[self._strips[0].ORDER[channel]] = rgb[channel] * self._level // 255
        return bytes(wire)

    def paint(self, group: int, which: int, lit: int, colour: bytes) -> None:
        """Repaint the lamps in `which`: those also in `lit` in this colour, and the rest dark."""
        groups = self._groups
        self._changed |= 1 << groups[group]
        buffer = self._strips[groups[group]].buf
        while which:
            group += 1
            pixel = groups[group]
            if pixel == _END:
                return
            if which & 1 and pixel != _NO_LAMP:
                start = 3 * pixel
                buffer[start : start + 3] = colour if lit & 1 else DARK
            which >>= 1
            lit >>= 1

    def paint_bars(self, bars: list[int], shown: bytearray, wanted: bytearray, on: bytes) -> None:
        """Bring each bar from the count of lamps `shown` to that `wanted`. A bar of 0 is none."""
        groups = self._groups
        strips = self._strips
        changed = self._changed
        for index in range(len(bars)):
            group = bars[index]
            if group and shown[index] != wanted[index]:
                changed |= 1 << groups[group]
                buffer = strips[groups[group]].buf
                at = group + shown[index]
                end = group + wanted[index]
                while at < end:
                    at += 1
                    start = 3 * groups[at]
                    buffer[start : start + 3] = on
                while at > end:
                    start = 3 * groups[at]
                    buffer[start : start + 3] = DARK
                    at -= 1
        self._changed = changed
        shown[:] = wanted

    def fill(self, colour: bytes) -> None:
        for strip in self._strips:
            strip.buf[:] = colour * len(strip)
        self._changed = (1 << len(self._strips)) - 1

    def send(self) -> None:
        changed = self._changed
        self._changed = 0
        for strip in self._strips:
            if changed & 1 and strip.buf:
                strip.write()
            changed >>= 1
