"""Where the files that ship with Lammer are."""

from pathlib import Path

PACKAGES = Path(__file__).resolve().parents[2]  # holds firmware/ and host_tools/
_FROM_WHEEL = PACKAGES / "lammer_data"
ROOT = _FROM_WHEEL if _FROM_WHEEL.is_dir() else PACKAGES  # holds boot.py, main.py and hw/
HW = ROOT / "hw"
