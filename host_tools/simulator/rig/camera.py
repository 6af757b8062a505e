"""Runs the dice head's own program beside the controller's, on a model of OpenMV's `csi`."""

import os
import sys

import vfs

from host_tools.simulator.rig.parts import csi
from host_tools.simulator.rig.parts.dome import Dome
from host_tools.unix_port.on_micropython.pip_reader import import_reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start_head(folder: str, dome: Dome) -> "Any":
    """Imports the head's modules from its SD card, and keeps them apart from the controller's."""
    modules: Any = sys.modules
    csi.dome = dome
    modules["csi"] = csi
    vfs.mount(vfs.VfsPosix(folder), "/sdcard")  # type: ignore[attr-defined]
    os.chdir(folder)
    import_reader()
    from firmware.camera import openmv

    head = openmv.build()
    for name in [name for name in modules if name.split(".")[0] == "firmware"]:
        del modules[name]
    return head
