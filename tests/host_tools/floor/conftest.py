"""A floor in a temporary folder: its ports are links to ptys, and no real device is listed."""

import subprocess

import pytest

from tests.support.cli import LAMMER


class Floor:
    def __init__(self, folder):
        self.ports = folder / "ports"
        self.ports.mkdir()
        self.file, self.db, self._log = folder / "site.toml", folder / "audit.db", folder / "log"
        self.processes = []

    def list(self, *names):
        """Each table is listed at a port of its own name."""
        tables = "".join(f'[tables.{name}]\nport = "ports/{name}"\n' for name in names)
        self.file.write_text(f'database = "audit.db"\nsearch = ["ports/*"]\nweb.port = 0\n{tables}')

    def plug(self, relay, port):
        (self.ports / port).unlink(missing_ok=True)
        (self.ports / port).symlink_to(relay.path)

    def start(self, *arguments):
        with self._log.open("w") as log:
            self.processes.append(subprocess.Popen([LAMMER, *arguments], stdout=log, stderr=log))
        return self.processes[-1]

    def log(self):
        return self._log.read_text()


@pytest.fixture
def floor(tmp_path):
    made = Floor(tmp_path)
    yield made
    for process in made.processes:
        process.kill()
        process.wait(60)
