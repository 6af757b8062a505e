"""Copies the database, checks the copy with the tables' keys, and only then signs it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from firmware.journal.records import FIRST_TAG, TAG_BYTES
from host_tools.audit.links import LAST_NUMBER
from host_tools.errors import UserError
from host_tools.extract.envelope import seal
from host_tools.files.private_files import flush_names
from host_tools.journal.chain import Chain
from host_tools.output.progress import progress_bar
from host_tools.store.backups import back_up
from host_tools.store.database import Database, Journal
from host_tools.store.keys import KeyStore

_RECORDS_A_STEP = 1000


def make_extract(path: Path, keys: KeyStore, signer: Ed25519PrivateKey, output: Path) -> int:
    """Returns how many records it holds. Unless it succeeds, `output` stays as it was."""
    if output.exists() and not output.is_file():
        raise UserError(f"{output} is not an ordinary file. Name another.")
    try:
        with tempfile.TemporaryDirectory(prefix=".lammer-", dir=output.parent) as folder:
            copy, staged = Path(folder, "audit.db"), Path(folder, "extract")
            records = back_up(path, copy)
            with closing(sqlite3.connect(copy)) as connection:
                connection.execute("VACUUM")  # free pages may hold anything that was ever deleted
            with Database(copy, read_only=True) as database:
                if fault := next(_faults(database, keys), None):
                    raise UserError(
                        f"Nothing was signed: in {path}, {fault}. `lammer audit` says more."
                    )
            with staged.open("wb") as file:
                seal(copy, signer, file)
                file.flush()
                os.fsync(file.fileno())
            staged.replace(output)
        flush_names(output.parent)
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Cannot write {output}: {getattr(error, 'strerror', error)}.") from None
    return records


def _faults(database: Database, keys: KeyStore) -> Iterator[str]:
    """All that only a table's key can show. The rest is for the outside audit to find."""
    for name, _, rows in database.strays():
        yield f"{rows} row(s) of `{name}` belong to no journal"
    with progress_bar("Checking", database.count_records()) as advance:
        for journal in database.journals():
            key = keys.get(journal.key_id)
            for count, (number, holds) in enumerate(_tags(database, journal, Chain(key)), 1):
                if not holds:
                    yield f"record {number} of journal {journal.key_id} fails its tag"
                if count % _RECORDS_A_STEP == 0:
                    advance(_RECORDS_A_STEP)
            for place, (_, _, statement) in enumerate(database.statements(journal.id), 1):
                if not statement.is_signed_by(key):
                    yield f"statement {place} of journal {journal.key_id} fails its signature"


def _tags(database: Database, journal: Journal, chain: Chain) -> Iterator[tuple[int, bool]]:
    """The record after a gap cannot be checked. Every audit reports it, and never replays it."""
    last, tag = 0, FIRST_TAG
    for number, raw in database.records(journal.id):
        in_order = last < number <= LAST_NUMBER
        yield number, in_order and (number > last + 1 or chain.holds(tag, number, raw))
        last, tag = number, raw[-TAG_BYTES:]
