"""A simulated table on disk: its flash, its FRAM and its wiring."""

import json
import secrets
import shutil
from pathlib import Path

from host_tools import image
from host_tools.pin_map import gpio_numbers
from host_tools.table_file import TableFile

FRAM_BYTES = 512 * 1024


class TableFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.flash = self.path / "flash"
        self.fram = self.path / "fram.bin"
        self._bench = self.path / "bench.json"

    def key(self) -> bytes:
        return (self.flash / image.KEY_FILE).read_bytes()

    def install(self, table: TableFile, fram_bytes: int = FRAM_BYTES) -> None:
        """Do what a deploy does. The key and journal of an earlier install are kept."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_new = not self._bench.exists() or json.loads(self._bench.read_bytes())["new_journal"]
        if is_new:
            self.fram.write_bytes(bytes(fram_bytes))
            self.flash.mkdir(exist_ok=True)
            (self.flash / image.KEY_FILE).touch(mode=0o600)
            (self.flash / image.KEY_FILE).write_bytes(secrets.token_bytes(32))
        shutil.rmtree(self.flash / "firmware", ignore_errors=True)
        program, settings = image.program_sources(), image.settings_files(table)
        files = program | settings | {image.MANIFEST_FILE: image.manifest(program, settings)}
        self.write(files)
        wiring = {"pins": gpio_numbers(), "wagers": len(table.wagers), "spots": table.spots}
        self._bench.write_text(json.dumps(wiring | {"new_journal": is_new}))

    def write(self, files: image.Files) -> None:
        for name, content in files.items():
            (self.flash / name).parent.mkdir(parents=True, exist_ok=True)
            (self.flash / name).write_bytes(content)
