"""Finds out which program a table runs."""

import re

from firmware.startup.file_names import NOT_PROGRAM
from host_tools.deploy import image
from host_tools.deploy.board import ServiceBoard
from host_tools.errors import UserError
from host_tools.link.client import Line

_ANSWER_SECONDS = 10


def measured_digest(board: ServiceBoard) -> str:
    """Hash the board's files with code sent from here, which trusts none of them."""
    return image.program_digest(
        {
            path: digest
            for path, digest in board.digests().items()
            if path.partition("/")[0] not in NOT_PROGRAM
        }
    )


def reported_digest(line: Line) -> str:
    """Ask the console for the digest that the table worked out at its last boot."""
    line.write(b"\x15version\r")
    text = b""
    deadline = line.now() + _ANSWER_SECONDS
    while line.now() < deadline:
        text = text[-4096:] + line.read(0.1)
        if found := re.search(rb"program +([0-9a-f]{64})\r", text):
            return found[1].decode()
        if found := re.search(rb"(LOCKED [ -~]*(?=\r)|PRACTICE)", text):
            raise UserError(f"The table is not in play: {found[1].decode()}. Use --service.")
        if b">>> " in text:
            raise UserError("The board is in service mode. Use --service.")
    raise UserError("No table answers on that port's console.")
