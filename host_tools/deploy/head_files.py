"""The files that go onto the dice head."""

import json
from typing import Any

from firmware.camera import saved_frames
from host_tools.deploy.image import CAMERA_PACKAGE, Files
from host_tools.files.resources import PACKAGES

# 320x200 and 640x400 are what QVGA and VGA mean on the sensor of the N6 and the AE3.
FRAME_SIZES = ((320, 200), (320, 240), (640, 400), (640, 480), (800, 600), (1024, 768))

_SHARED = (
    "__init__.py",
    "devices/__init__.py",
    "devices/shaker/__init__.py",
    "devices/shaker/messages.py",
    "devices/shaker/read_refusals.py",
)
_MAIN = b"from firmware.camera import openmv\n\nopenmv.run()\n"


def head_files(
    width: int, height: int, profile: dict[str, Any] | None, uart: int = 3, keep_frames: int = 0
) -> Files:
    """As source, so that the camera compiles the pixel loops for its own processor."""
    firmware = PACKAGES / "firmware"
    paths = [firmware / name for name in _SHARED]
    paths += (firmware / CAMERA_PACKAGE).glob("*.py")
    settings = {"width": width, "height": height, "uart": uart, "profile": profile}
    files = {path.relative_to(PACKAGES).as_posix(): path.read_bytes() for path in sorted(paths)}
    saved = {saved_frames.SETTINGS_FILE: {"frames": keep_frames}, "profile.json": profile}
    for name, content in saved.items():
        files[f"{saved_frames.FOLDER}/{name}"] = json.dumps(content).encode()
    return files | {"head.json": json.dumps(settings).encode(), "main.py": _MAIN}
