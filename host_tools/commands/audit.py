"""`lammer audit`: prove every payout in a database, or say what does not hold."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from host_tools.audit.database import audit_database
from host_tools.audit.findings import exit_code
from host_tools.audit.live import LiveTable, ask_table
from host_tools.audit.output import as_json, as_lines
from host_tools.commands.options import KeysOption
from host_tools.errors import UserError
from host_tools.link.serial_line import SerialLine
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore


def audit(
    db: Annotated[Path | None, typer.Option(metavar="FILE", help="The audit database.")] = None,
    keys: KeysOption = None,
    json_output: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False,
    ports: Annotated[
        list[str] | None,
        typer.Option(
            "--port",
            metavar="PORT",
            help="Also ask the table on this port or URL for its signed head. May be repeated.",
        ),
    ] = None,
    baud: Annotated[int, typer.Option(min=1, help="The ports' speed.")] = 115_200,
    resume: Annotated[
        bool, typer.Option("--resume", help="Only what is new since the last verified point.")
    ] = False,
    extract: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Audit this, with no table's key.")
    ] = None,
    public_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Of the host that signed the extract.")
    ] = None,
) -> None:
    """Prove every payout. Exits 0 if all holds, 1 with findings, 2 if it cannot run."""
    if extract and public_key and not (db or keys or ports or resume):
        from host_tools.extract.auditing import audit_extract

        reports = audit_extract(extract, public_key)
    elif db and not (extract or public_key):
        store = KeyStore(keys)
        tables = [partial(_ask_port, port, baud, store) for port in ports or []]
        with Database(db, read_only=True) as database:
            reports = audit_database(database, store, tables, resume=resume, mark=True)
    else:
        raise UserError(
            "Give either --db, or both --extract and --public-key. "
            "--keys, --port and --resume go only with --db."
        )
    if json_output:
        print(json.dumps(as_json(reports)))
    else:
        console = Console(highlight=False, soft_wrap=True)
        for line in as_lines(reports):
            console.print(line)
    raise typer.Exit(exit_code(reports))


def _ask_port(port: str, baud: int, keys: KeyStore) -> LiveTable:
    try:
        with SerialLine(port, baud) as line:
            return ask_table(line, keys)
    except UserError as error:
        raise UserError(f"No signed head from {port}. {error}") from None
