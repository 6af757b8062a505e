"""Fixtures for the link's tests, which name this module in `pytest_plugins`."""

from contextlib import ExitStack

import pytest

from host_tools.simulator.folder import TableFolder
from host_tools.store.keys import KeyStore
from tests.support.lines import Pty, Relay
from tests.support.linked_tables import SMALL_FRAM, UART
from tests.support.tables import CRAPS, table_file


@pytest.fixture
def installed(simulate, tmp_path):
    """Makes the folder of a table with a small FRAM that has booted once."""

    def install(text=CRAPS, name="table"):
        folder = TableFolder(tmp_path / name)
        folder.install(table_file(tmp_path, text, name), SMALL_FRAM)
        simulate(text, name, folder=folder).power_off()
        return folder

    return install


@pytest.fixture
def plug_in(simulate):
    """Starts a real-time table, and a relay whose `path` is its port. The host has its key."""
    with ExitStack() as stack:

        def start(text=CRAPS, name="table", host=Pty, has_key=True, **options):
            usb = Pty()
            stack.callback(usb.close)
            table = simulate(text, name, real_time=True, usb=usb.slave, **options)
            relay = Relay(host(), table._process.uart if text == UART else usb)
            stack.callback(relay.close)
            if has_key:
                KeyStore().add(table.folder.key())
            return table, relay

        yield start
