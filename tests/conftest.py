import pytest

from host_tools.deploy.compiler import compiled_program
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.table import SimulatedTable
from tests.support.tables import CRAPS, table_file


@pytest.fixture(autouse=True)
def private_keys(tmp_path, monkeypatch):
    """No test reads or writes the user's own keys."""
    monkeypatch.setenv("LAMMER_KEYS", str(tmp_path / "keys"))


@pytest.fixture(scope="session")
def program():
    return compiled_program()


@pytest.fixture
def simulate(tmp_path, program):
    """Starts simulated tables from the text of a table file, and stops them after the test.

    They run the compiled program that a deploy installs. `lammer play` and the rest run the source.
    """
    started = []

    def start(text=CRAPS, name="table", folder=None, program=program, **options):
        table = table_file(tmp_path, text, name)
        if not isinstance(folder, TableFolder):
            folder = TableFolder(folder or tmp_path / name)
            folder.install(table, program=program)
        started.append(SimulatedTable(table, folder, **options))
        return started[-1]

    yield start
    for table in started:
        table.close()


@pytest.fixture
def table(simulate):
    """A full craps table: 16 spots, HR-2 and SS-01, with sensor stakes of $5."""
    return simulate()
