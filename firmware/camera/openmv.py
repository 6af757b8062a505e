"""The dice head on OpenMV firmware 4.8 or later. Its main.py imports this and calls `run`."""

import json

import csi  # type: ignore[import-not-found]
import machine

from firmware import const
from firmware.camera.picture import make_grey
from firmware.camera.profile import MIX
from firmware.camera.program import Head
from firmware.camera.reader import Reader
from firmware.devices.shaker.messages import Wire

SETTINGS_FILE = "head.json"
_BAUD = const(115_200)
_SETTLING_MS = const(2000)
_FRAME_SIZES = {320: "QVGA", 640: "VGA", 800: "SVGA", 1024: "XGA"}


def run() -> None:
    """A failure restarts the camera. Meanwhile the table has its dealer key the dice."""
    try:
        head = build()
        while True:
            head.step()
    finally:
        machine.reset()


def build() -> Head:
    with open(SETTINGS_FILE) as file:
        settings = json.load(file)
    width, height = settings["width"], settings["height"]
    camera = csi.CSI()
    camera.reset()
    mix = (settings["profile"] or {}).get(MIX)
    camera.pixformat(csi.RGB565 if mix else csi.GRAYSCALE)
    camera.framesize(getattr(csi, _FRAME_SIZES[width]))
    # After the size, which resets it. With more buffers a frame can be older than its request.
    camera.framebuffers(1)
    camera.snapshot(time=_SETTLING_MS)
    # Held from here on, or a change of exposure would pass for dice that had moved.
    camera.auto_gain(False)
    camera.auto_exposure(False)
    wire = Wire(machine.UART(settings["uart"], _BAUD))
    reader = Reader(width, height, settings["profile"])
    # The sensor chooses the height. If the profile has another, the reader refuses each frame.
    size = camera.width(), camera.height()

    def frame() -> bytearray:
        """The camera's own buffer, which lasts only until the next snapshot."""
        pixels: bytearray = camera.snapshot().bytearray()
        if not mix:
            return pixels
        grey = memoryview(pixels)[: len(pixels) // 2]
        make_grey(pixels, 2, grey, mix[0], mix[1], mix[2])
        return grey  # type: ignore[return-value]

    return Head(wire, frame, reader, *size)
