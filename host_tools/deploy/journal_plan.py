"""Decides which key a deployed table gets, and whether its journal is kept."""

import base64
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from firmware.journal.storage import CHECKPOINT_ADDRESSES, RING_ADDRESS
from firmware.mac import KEY_BYTES
from firmware.startup.file_names import KEY_FILE
from host_tools.deploy.board import BoardError, ServiceBoard
from host_tools.errors import UserError
from host_tools.files.private_files import write_private
from host_tools.output.progress import progress_bar
from host_tools.store.keys import KeyStore, MissingKey, key_id

_BLOCK_BYTES = 1024
_STRETCH_BYTES = 16 * _BLOCK_BYTES
_BLANK_IDS = ("00" * 8, "ff" * 8)


@dataclass(frozen=True)
class JournalPlan:
    key: bytes
    starts_journal: bool
    saved_image: Path | None = None


def plan_journal(board: ServiceBoard, keys: KeyStore, new_journal: bool) -> JournalPlan:
    """`firmware.startup.service` must be imported on the board. The key is in `keys` on return."""
    try:
        size, journal_id = board.value("service.describe_fram()")
    except BoardError as error:
        raise UserError(
            f"The FRAM failed its self-test ({error}). Check its wiring, or use --practice."
        ) from None
    own_key = board.read(KEY_FILE) if KEY_FILE in board.names() else None
    if own_key and len(own_key) == KEY_BYTES:
        keys.add(own_key)
    else:
        own_key = None
    is_blank = journal_id in _BLANK_IDS

    if new_journal or (is_blank and not own_key):
        saved = _save_image(board, size, keys.folder) if new_journal else None
        key = secrets.token_bytes(KEY_BYTES)
        keys.add(key)
        return JournalPlan(key, starts_journal=True, saved_image=saved)
    if own_key and key_id(own_key) == journal_id:
        return JournalPlan(own_key, starts_journal=False)
    if own_key:
        held = "no journal" if is_blank else f"the journal {journal_id}"
        raise UserError(
            f"The board has the key of the journal {key_id(own_key)}, but its FRAM holds {held}. "
            "Fit the right FRAM, or give that journal up with --new-journal."
        )
    try:
        return JournalPlan(keys.get(journal_id), starts_journal=False)
    except MissingKey as error:
        raise UserError(
            f"The FRAM holds a journal, and the board has no key. {error} To give that journal "
            "up, use --new-journal."
        ) from None


def _save_image(board: ServiceBoard, size: int, folder: Path) -> Path:
    """Nothing is given up without a copy: it may hold records that no host has."""
    cells = bytearray()
    with progress_bar("Saving the old FRAM", size) as advance:
        for start in range(0, size, _STRETCH_BYTES):
            for line in board.run(f"service.print_fram({start}, {_STRETCH_BYTES})").split():
                cells += bytes(_BLOCK_BYTES) if line == "." else base64.b64decode(line)
            advance(_STRETCH_BYTES)
    if len(cells) != size:
        raise UserError(f"Only {len(cells)} of the FRAM's {size} bytes could be read.")
    # The checkpoints hold digests of PINs, which the key in this same folder would give away.
    cells[CHECKPOINT_ADDRESSES[0] : RING_ADDRESS] = bytes(RING_ADDRESS - CHECKPOINT_ADDRESSES[0])
    path = folder / f"fram-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.bin"
    try:
        write_private(path, bytes(cells))
    except OSError as error:
        raise UserError(f"Cannot save the old FRAM in {folder}: {error.strerror}.") from None
    return path
