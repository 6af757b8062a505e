import pytest

from host_tools.simulator.table import SimulatedTable
from tests.support.tables import CRAPS, table_file


@pytest.fixture(autouse=True)
def private_keys(tmp_path, monkeypatch):
    """No test reads or writes the user's own keys."""
    monkeypatch.setenv("LAMMER_KEYS", str(tmp_path / "keys"))


@pytest.fixture
def simulate(tmp_path):
    """Starts simulated tables from the text of a table file, and stops them after the test."""
    started = []

    def start(text=CRAPS, name="table", **options):
        table = table_file(tmp_path, text, name)
        started.append(SimulatedTable(table, options.pop("folder", tmp_path / name), **options))
        return started[-1]

    yield start
    for table in started:
        table.close()


@pytest.fixture
def table(simulate):
    """A full craps table: 16 spots, HR-2 and SS-01, with sensor stakes of $5."""
    return simulate()
