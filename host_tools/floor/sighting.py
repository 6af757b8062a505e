"""Asks a line which table it leads to. It changes nothing at the table or in the database."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.link.asking import ask_status, hearsay
from host_tools.link.client import Line, Link
from host_tools.link.relay_socket import RelayedLine
from host_tools.store.database import Database
from host_tools.store.keys import MissingKey


@dataclass
class Sighting:
    state: str = "silent"  # one of those in docs/floor.md
    name: str | None = None
    named_by: str | None = None  # "table", "database", "sync" or "site file"
    key_id: str | None = None
    detail: str = ""
    can_sync: bool = False


def identify(line: Line, key_for: Callable[[str], bytes], database: Path | None) -> Sighting:
    """A UART has no console and a locked table gives no name, so the database names those."""
    seen = _ask_console(line)
    if seen.state in ("practice", "service"):
        return seen

    def noting_key_for(key_id: str) -> bytes:
        seen.key_id = key_id
        try:
            return key_for(key_id)
        except UserError as error:  # one that this user may not read is as good as missing
            raise MissingKey(error) from None

    try:
        link = Link(line, noting_key_for)
        # A sync that shares its port keeps the table's statements to itself.
        locked = seen.detail if isinstance(line, RelayedLine) else link.statement().facts["locked"]
        seen.state, seen.detail, seen.can_sync = "locked" if locked else "ready", locked or "", True
    except UserError as error:
        if isinstance(error, MissingKey):
            seen.state, seen.detail = "no-key", f"{seen.detail} {error}".strip()
        elif seen.state == "silent" or seen.key_id:
            seen.state, seen.detail = "silent", str(error)
        elif seen.state == "ready":
            seen.state, seen.detail = "console", "Only its console is here. Its link is the UART."
        else:
            seen.detail = hearsay(seen.detail)
    if not seen.name and seen.key_id and database:
        seen.name = _name_in(database, seen.key_id)
        seen.named_by = seen.name and "database"
    return seen


def _ask_console(line: Line) -> Sighting:
    if not (found := ask_status(line)):
        return Sighting()
    if found["name"]:
        return Sighting("ready", found["name"].decode(), "table")
    if found["locked"]:
        return Sighting("locked", detail=found["locked"].decode())
    if found["practice"]:
        return Sighting("practice", detail="A practice table, which no host can sync.")
    return Sighting(
        "service", detail="A MicroPython prompt: the jumper is on, or it needs a deploy."
    )


def _name_in(path: Path, key_id: str) -> str | None:
    with (
        suppress(UserError, OSError, ValueError, LookupError),
        Database(path, read_only=True) as database,
    ):
        journal = {each.key_id: each.id for each in database.journals()}[key_id]
        *_, (_, raw) = database.configs(journal)
        return str(json.loads(Record(raw).text)["table"])
    return None
