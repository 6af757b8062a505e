"""Runs the dice head's own program beside the controller's, on a stand-in for OpenMV's `sensor`."""

import os
import sys

from host_tools.simulator.rig.parts.dome import Dome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Sensor:
    """Both the module and the image that it returns."""

    GRAYSCALE = QVGA = 0

    def __init__(self, dome: Dome) -> None:
        self._dome = dome

    def _set(self, *_: object, **__: object) -> None:
        pass

    reset = set_pixformat = set_framesize = skip_frames = set_auto_gain = set_auto_exposure = _set

    def snapshot(self) -> "Sensor":
        return self

    def bytearray(self) -> "Any":
        return self._dome.snapshot()


def start_head(folder: str, dome: Dome) -> "Any":
    """Imports the head's modules from its own flash, and keeps them apart from the controller's."""
    modules: Any = sys.modules
    modules["sensor"] = Sensor(dome)
    os.chdir(folder)
    from firmware.camera import openmv

    head = openmv.build()
    for name in [name for name in modules if name.split(".")[0] == "firmware"]:
        del modules[name]
    return head
