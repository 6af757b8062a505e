"""Groups of lamps on the LED strips, and colours that keep within the supply's current."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neopixel import NeoPixel

DARK = bytes(3)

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
    """Every strip of the table. Only those that have changed are sent."""

    def __init__(self, strips: "list[NeoPixel]", budget_ma: int, percent: int) -> None:
        self.strips = strips
        self.level = light_level(sum(len(strip) for strip in strips), budget_ma, percent)
        # One bit a strip. At boot the lamps may still hold an older frame.
        self.changed = (1 << len(strips)) - 1

    def colour(self, rgb: tuple[int, int, int]) -> bytes:
        """A colour at this table's level, in the order that the driver sends it."""
        wire = bytearray(3)
        for channel in range(3):
            wire[self.strips[0].ORDER[channel]] = rgb[channel] * self.level // 255
        return bytes(wire)

    def fill(self, colour: bytes) -> None:
        for strip in self.strips:
            strip.buf[:] = colour * len(strip)
        self.changed = (1 << len(self.strips)) - 1

    def send(self) -> None:
        for index in range(len(self.strips)):
            if self.changed >> index & 1 and len(self.strips[index]):
                self.strips[index].write()
        self.changed = 0


class LampGroup:
    """The lamps of one signal, one for each bit.

    It writes into the driver's buffer: its `strip[i] = colour` costs several times as much.
    """

    def __init__(self, strips: Strips, strip: int, pixels: list[int]) -> None:
        self._strips = strips
        self._strip = strip
        self._pixels = bytes(pixel & 0xFF for pixel in pixels)  # 255 where a bit has no lamp
        self._bits = 0
        self._colour = DARK

    def show(self, bits: int, colour: bytes) -> None:
        changed = bits ^ self._bits if colour is self._colour else bits | self._bits
        if not changed:
            return
        self._bits = bits
        self._colour = colour
        strips = self._strips
        strips.changed |= 1 << self._strip
        buffer = strips.strips[self._strip].buf
        for pixel in self._pixels:
            if changed & 1 and pixel != 0xFF:
                buffer[3 * pixel : 3 * pixel + 3] = colour if bits & 1 else DARK
            changed >>= 1
            if not changed:
                return
            bits >>= 1

    def forget(self) -> None:
        """Note that the strips have been cleared."""
        self._bits = 0
