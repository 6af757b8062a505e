import os

import pytest

from host_tools.resources import HW
from host_tools.table_file import load_table
from tests.pico.table import deploy


@pytest.fixture(scope="session")
def uf2():
    path = os.environ.get("PICO_UF2", "")
    if not os.path.isfile(path):
        pytest.exit("These tests need MicroPython's Pico image: make test-pico PICO_UF2=FILE", 2)
    return path


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    return tmp_path_factory.mktemp("keys")


@pytest.fixture(scope="session")
def deployed(uf2, keys):
    return deploy(uf2, load_table(HW / "tables" / "craps.toml"), "--keys", keys)
