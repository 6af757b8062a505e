"""The dice head on an OpenMV camera. Its main.py imports this and calls `run`."""

import json

import machine
import sensor  # type: ignore[import-not-found]

from firmware import const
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
    sensor.reset()
    sensor.set_pixformat(sensor.GRAYSCALE)
    sensor.set_framesize(getattr(sensor, _FRAME_SIZES[width]))
    sensor.skip_frames(time=_SETTLING_MS)
    # Held from here on, or a change of exposure would pass for dice that had moved.
    sensor.set_auto_gain(False)
    sensor.set_auto_exposure(False)
    wire = Wire(machine.UART(settings["uart"], _BAUD))
    reader = Reader(width, height, settings["profile"])
    return Head(wire, lambda: sensor.snapshot().bytearray(), reader, width, height)
