"""Where the files that ship with Lammer are."""

from pathlib import Path

PACKAGES = Path(__file__).resolve().parent.parent  # holds firmware/ and host_tools/
ROOT = PACKAGES  # holds boot.py, main.py and hw/
HW = ROOT / "hw"
