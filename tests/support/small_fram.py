"""A table with every part that can fail, and the smallest FRAM, whose backlog is soon taken."""

from host_tools.simulator.folder import TableFolder
from host_tools.simulator.table import SimulatedTable
from tests.support.tables import CRAPS

EVERY_PART = (
    CRAPS
    + """
[hardware]
shaker = "automatic"
shake_ms = 200
rest_ms = 200
dice_head = true
"""
)


def with_small_fram(file, path):
    folder = TableFolder(path)
    folder.install(file, fram_bytes=128 * 1024)
    SimulatedTable(file, folder).close()  # which begins its journal
    return folder
