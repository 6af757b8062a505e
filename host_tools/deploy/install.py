"""Installs a program so that, stopped at any step, it leaves the old one or a locked table.

Files are gathered and checked in a staging folder, which a table ignores. A table plays only while
it has its *seal*: the manifest, or for practice the practice file. So the old seal goes, the files
move into place, and the new seal comes last.
"""

from pathlib import PurePosixPath

from firmware.startup.file_names import (
    CONFIG_FILE,
    HARDWARE_FILE,
    KEY_FILE,
    MANIFEST_FILE,
    PRACTICE_FILE,
    STAGING_FOLDER,
)
from host_tools.deploy import image
from host_tools.deploy.board import ServiceBoard
from host_tools.deploy.image import Files
from host_tools.deploy.journal_plan import JournalPlan, plan_journal
from host_tools.errors import UserError
from host_tools.output.progress import progress_bar
from host_tools.store.keys import KeyStore
from host_tools.table_file import TableFile

_STAGING = "/" + STAGING_FOLDER
# Any of these shows that Lammer has been here, and so that main.py is ours to replace.
_TRACES = {MANIFEST_FILE, PRACTICE_FILE, KEY_FILE, STAGING_FOLDER}
_SOMETIMES = {CONFIG_FILE, HARDWARE_FILE, "firmware"}  # ours, though not in every deploy

# All that the service needs is imported at once, as its files move afterwards.
_IMPORT_SERVICE = f"""
import sys
sys.path[:] = ["{_STAGING}", ".frozen"]
from firmware.startup import service
service.load_game("{_STAGING}/{CONFIG_FILE}")
"""


def install_table(
    board: ServiceBoard,
    program: Files,
    table: TableFile,
    keys: KeyStore,
    new_journal: bool = False,
    erase_files: bool = False,
) -> JournalPlan:
    settings = image.settings_files(table)
    files = program | settings
    leftovers = _find_leftovers(board, files, erase_files)
    _stage(board, files | {MANIFEST_FILE: image.manifest(program, settings)})
    board.run(_IMPORT_SERVICE)
    plan = plan_journal(board, keys, new_journal)
    board.write(f"{_STAGING}/{KEY_FILE}", plan.key)
    _swap(board, files | {KEY_FILE: plan.key}, leftovers)
    if plan.starts_journal:
        board.run("service.start_journal()")
    _seal(board, MANIFEST_FILE)
    return plan


def install_practice(
    board: ServiceBoard, program: Files, table: TableFile, erase_files: bool = False
) -> None:
    """A key and a FRAM, if the board has them, stay as they are."""
    leftovers = _find_leftovers(board, program, erase_files)
    _stage(board, program | {PRACTICE_FILE: image.practice_file(table)})
    _swap(board, program, leftovers)
    _seal(board, PRACTICE_FILE)


def _find_leftovers(board: ServiceBoard, files: Files, erase: bool) -> set[str]:
    """What must go, since a table locks if its flash holds anything but the release."""
    names = set(board.names())
    own = _top_names(files)
    strangers = names - _TRACES - _SOMETIMES - own if names & _TRACES else names
    if strangers and not erase:
        raise UserError(
            f"The board holds files that are not Lammer's: {', '.join(sorted(strangers))}. "
            "Save what you need, then use --erase-files."
        )
    return names - _TRACES - own


def _stage(board: ServiceBoard, files: Files) -> None:
    board.remove(_STAGING)
    held = board.digests()
    for folder in sorted({parent for path in files for parent in PurePosixPath(path).parents}):
        board.make_folder(str(_STAGING / folder))
    with progress_bar("Copying", sum(map(len, files.values()))) as advance:
        for path, content in files.items():
            if held.get(path) == image.file_digest(content):
                board.copy(path, f"{_STAGING}/{path}")
            else:
                board.write(f"{_STAGING}/{path}", content)
            advance(len(content))
    _compare(board.digests(_STAGING), files)


def _swap(board: ServiceBoard, files: Files, leftovers: set[str]) -> None:
    for name in (PRACTICE_FILE, MANIFEST_FILE, "firmware", *sorted(leftovers)):
        board.remove(name)
    # main.py goes first: with no program beside it, it keeps the REPL shut and says why.
    for name in sorted(_top_names(files), key=lambda name: (name != "main.py", name)):
        board.rename(f"{_STAGING}/{name}", name)
    _compare(board.digests(), files)


def _seal(board: ServiceBoard, seal: str) -> None:
    board.rename(f"{_STAGING}/{seal}", seal)
    board.remove(_STAGING)


def _top_names(files: Files) -> set[str]:
    return {PurePosixPath(path).parts[0] for path in files}


def _compare(found: dict[str, str], files: Files) -> None:
    for path, digest in image.file_digests(files).items():
        if found.get(path) != digest:
            raise UserError(f"The board's copy of {path} has the wrong hash. Deploy again.")
