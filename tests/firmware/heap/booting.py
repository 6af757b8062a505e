"""What a compiled table has loaded, a second after its start on the Unix port."""

from pathlib import Path

from firmware.startup.file_names import MANIFEST_FILE, PRACTICE_FILE
from host_tools.deploy import image
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.table import SimulatedTable
from tests.support.micropython import run_on_micropython

_PROGRAM = Path(__file__).parent / "on_micropython" / "after_boot.py"


def after_boot(table, program, path, practice=False):
    folder = TableFolder(path)
    folder.install(table, program=program)
    SimulatedTable(table, folder).close()  # makes the journal
    if practice:
        (folder.flash / MANIFEST_FILE).unlink()
        folder.write({PRACTICE_FILE: image.practice_file(table)})
    report = run_on_micropython(_PROGRAM, folder.path, timeout=60)
    assert "firmware/startup/lockout.mpy" not in report["modules"], "the table locked"
    return report
