"""How a script is started on the Unix port."""

import os
from pathlib import Path

from host_tools.files.resources import PACKAGES

_HEAP = "4M"  # a simulated FRAM's cells live in it too


def micropython_command(micropython: Path, script: Path, *arguments: object) -> list[str]:
    return [str(micropython), "-X", f"heapsize={_HEAP}", str(script), *map(str, arguments)]


def micropython_environment() -> dict[str, str]:
    """Lets MicroPython import the rig and the firmware, and nothing that the user installed."""
    return os.environ | {"MICROPYPATH": str(PACKAGES)}
