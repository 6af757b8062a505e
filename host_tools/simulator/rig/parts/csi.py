"""OpenMV's `csi` module, as far as the dice head uses it, looking into the dome."""

from host_tools.simulator.rig.parts.dome import Dome

GRAYSCALE, RGB565 = 1, 2  # here, the bytes of a pixel
QVGA, VGA, SVGA, XGA = range(4)

# What each name means is the sensor's choice. The PAG7936 of the N6 and AE3 is wider than most.
USUAL_SENSOR = {QVGA: (320, 240), VGA: (640, 480), SVGA: (800, 600), XGA: (1024, 768)}
WIDE_SENSOR = {QVGA: (320, 200), VGA: (640, 400)}

sizes = USUAL_SENSOR
dome = Dome(lambda: 0)  # an empty one, until the camera is mounted


class Image:
    def __init__(self, buffer: bytearray) -> None:
        self._buffer = buffer

    def bytearray(self) -> bytearray:
        """The frame buffer itself, which the next snapshot writes over."""
        return self._buffer


class CSI:
    def reset(self) -> None:
        self._pixel_bytes = self._width = self._height = 0
        self._buffers = 3
        self._waiting: bytearray | None = None

    def pixformat(self, pixel_bytes: int) -> None:
        self._pixel_bytes = pixel_bytes
        self._allocate()

    def framesize(self, name: int) -> None:
        if name not in sizes:
            raise RuntimeError("the sensor has no such size")
        self._width, self._height = sizes[name]
        self._allocate()

    def framebuffers(self, count: int) -> None:
        self._buffers = count

    def width(self) -> int:
        return self._width

    def height(self) -> int:
        return self._height

    def auto_gain(self, enable: bool) -> None:
        """The dome's light is steady, so neither this nor the exposure changes a frame."""

    auto_exposure = auto_gain

    def snapshot(self, *, time: int = -1) -> "Image | None":
        """With spare buffers capture runs ahead, so the frame is older than the call."""
        if not self._buffer:
            raise RuntimeError("no pixel format or frame size is set")
        seen = dome.snapshot()
        if self._buffers > 1:
            seen, self._waiting = self._waiting or seen, seen
        shared = min(len(seen), len(self._buffer))
        self._buffer[:shared] = memoryview(seen)[:shared]
        return Image(self._buffer) if time < 0 else None

    def _allocate(self) -> None:
        """A change of format or size takes as many buffers as fit, up to three."""
        self._buffers = 3
        self._buffer = bytearray(self._width * self._height * self._pixel_bytes)
