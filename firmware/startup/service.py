"""What a technician's deploy asks of a board in service mode. A playing table never loads this."""

import json
from binascii import b2a_base64

from firmware import const
from firmware.board.reference import Board
from firmware.journal.creation import create_journal
from firmware.journal.storage import KEY_ID_ADDRESS
from firmware.ledger.ledger import Ledger
from firmware.mac import KEY_ID_BYTES
from firmware.startup.file_names import CONFIG_FILE
from firmware.startup.installation import read_key

_BLOCK_BYTES = const(1024)


def describe_fram() -> tuple[int, str]:
    """The FRAM's size, and the ID of the key that its journal was begun under."""
    fram = Board().fram()
    key_id = bytearray(KEY_ID_BYTES)
    fram.read(KEY_ID_ADDRESS, key_id)
    return fram.size, key_id.hex()


def print_fram(start: int, length: int) -> None:
    """Print a stretch of the FRAM as lines of base64, and a dot for each block of zeros."""
    fram = Board().fram()
    block = bytearray(_BLOCK_BYTES)
    zeros = bytearray(_BLOCK_BYTES)
    for address in range(start, start + length, _BLOCK_BYTES):
        fram.read(address, block)
        print("." if block == zeros else b2a_base64(bytes(block)).decode().strip())


def load_game(config_file: str) -> None:
    """Build the ledger once, which imports its game and raises if the firmware rejects it."""
    with open(config_file) as file:
        Ledger(json.load(file), [], "")


def start_journal() -> None:
    """Give up whatever the FRAM holds, and begin a journal under the installed key."""
    with open(CONFIG_FILE) as file:
        config = json.load(file)
    create_journal(Board().fram(), read_key(), config)
