"""Where the files that ship with Lammer are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent  # holds boot.py, main.py, firmware/ and hw/
HW = ROOT / "hw"
