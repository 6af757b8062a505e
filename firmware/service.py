"""What a technician's deploy asks of a board in service mode. A playing table never loads this."""

import json

from firmware.board import Board
from firmware.installation import CONFIG_FILE, read_key
from firmware.journal.creation import create_journal


def start_journal() -> None:
    """Give up whatever the FRAM holds, and begin a journal under the installed key."""
    with open(CONFIG_FILE) as file:
        config = json.load(file)
    create_journal(Board().fram(), read_key(), config)
