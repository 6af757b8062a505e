import pytest

from host_tools.store.database import Database
from tests.support.journals import new_journal


@pytest.fixture
def database(tmp_path):
    with Database(tmp_path / "audit.db", create=True) as opened:
        yield opened


@pytest.fixture
def maker(database):
    return new_journal(database)
