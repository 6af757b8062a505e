"""`lammer tables`: what is plugged in, and which table each is."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from host_tools.commands.options import (
    BaudOption,
    KeysOption,
    PortsArgument,
    SiteOption,
    refuse_beside_site,
)
from host_tools.floor.site_file import SiteKeys, load_site
from host_tools.floor.survey import Row, survey
from host_tools.output.printable import printable
from host_tools.store.keys import KeyStore

_OUT_OF_SERVICE = ("unplugged", "unusable", "silent", "locked", "no-key")


def tables(
    context: typer.Context,
    ports: PortsArgument = None,
    site: SiteOption = None,
    keys: KeysOption = None,
    baud: BaudOption = 115_200,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
) -> None:
    """Show which table is at each port. Exits 1 if one asked for is misplaced or unusable."""
    file = None
    if site:
        refuse_beside_site(context, "ports", "as_json")
        file = load_site(site)
    rows = survey(ports or [], file, SiteKeys(file.keys) if file else KeyStore(keys), baud)
    for row in rows:
        print(json.dumps(asdict(row)) if as_json else _in_words(row))
    if not rows and not as_json:
        print("No Pico with MicroPython is plugged in.")
    asked_for = [row for row in rows if ports or (file and row.table in file.tables)]
    is_out = any(row.state in _OUT_OF_SERVICE for row in asked_for)
    raise typer.Exit(int(is_out or any(row.problem for row in rows)))


def _in_words(row: Row) -> str:
    """Not a grid, which would fold the port's name where it could not be copied."""
    is_presumed = row.named_by == "site file" and row.state != "missing"
    presumed = "The name is the site file's: the port could not be asked." if is_presumed else ""
    held = "A sync holds this port." if row.in_use and row.state != "in-use" else ""
    notes = [f"    {note}" for note in (row.problem, row.detail, held, presumed) if note]
    return "\n".join(map(printable, [f"{row.table or '?':<16} {row.state:<9} {row.port}", *notes]))
