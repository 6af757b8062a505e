import os

import pytest

from tests.pico.table import full_craps_table


@pytest.fixture(scope="session")
def uf2():
    path = os.environ.get("PICO_UF2", "")
    if not os.path.isfile(path):
        pytest.exit("These tests need MicroPython's Pico image: make test-pico PICO_UF2=FILE", 2)
    return path


@pytest.fixture(scope="session")
def deployed(uf2):
    return full_craps_table(uf2, reuse=False)


@pytest.fixture(scope="session")
def frozen_uf2():
    return os.environ.get("FROZEN_UF2") or pytest.skip("needs an image built with manifest.py")
