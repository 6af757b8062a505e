"""Writes the two files that `mip` needs in a checkout. `make package` runs it."""

from firmware.startup.file_names import PRACTICE_FILE
from host_tools.deploy import image
from host_tools.files.resources import HW, ROOT
from host_tools.table_file import load_table

if __name__ == "__main__":
    (ROOT / "package.json").write_bytes(image.mip_package())
    practice = image.practice_file(load_table(HW / "tables" / "practice.toml"))
    (HW / PRACTICE_FILE).write_bytes(practice)
