"""`lammer serve`: the players' terminals and the staff's pages, for any number of tables."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import (
    BaudOption,
    CopyOption,
    KeysOption,
    PortsArgument,
    SiteOption,
    refuse_beside_site,
)
from host_tools.commands.simulated import simulated_app
from host_tools.errors import UserError
from host_tools.floor.finder import Finder
from host_tools.floor.site_file import load_site
from host_tools.link.serial_line import SerialLine, checked_ports
from host_tools.store.keys import KeyStore


def serve(
    context: typer.Context,
    ports: PortsArgument = None,
    db: Annotated[Path | None, typer.Option(metavar="FILE", help="The audit database.")] = None,
    sim: Annotated[
        str | None, typer.Option(metavar="TABLE", help="Serve a simulated table instead.")
    ] = None,
    state: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where the simulated table is kept.")
    ] = None,
    keys: KeysOption = None,
    baud: BaudOption = 115_200,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    name: Annotated[
        list[str] | None, typer.Option(help="A host name by which browsers reach this server.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve HTTPS: a PEM certificate and key.")
    ] = None,
    copy: CopyOption = None,
    site: SiteOption = None,
) -> None:
    """Sync tables as `lammer sync` does, and serve their terminals and the staff's pages."""
    # The web framework is slow to load, and no other command should wait for it.
    from host_tools.web.app import create_app, run_server
    from host_tools.web.logins import folder_beside
    from host_tools.web.site import Site

    finder = None
    if site:
        refuse_beside_site(context)
        file = load_site(site)
        db, copy, keys, finder = file.database, file.second_copy, file.keys, Finder(file)
        ports, web = list(file.tables), file.web
        host, port, name, certificate = web.host, web.port, web.names, web.certificate
    with ExitStack() as running:
        if sim and not (ports or db or copy):
            app = running.enter_context(simulated_app(sim, state, KeyStore(keys)))
        elif ports and db and not (sim or state):
            ports = checked_ports(ports)
            served = Site(db, KeyStore(keys), folder_beside(db), copy, finder)
            app = create_app(running.enter_context(closing(served)))
            open_line = finder.open if finder else partial(SerialLine, baud=baud)
            for each in ports:
                served.add_table(each, partial(open_line, each))
        else:
            raise UserError(
                "Give either PORT... and --db FILE, --site FILE, or --sim TABLE [--state FOLDER]."
            )
        app.state.names.update(each.lower() for each in name or ())
        run_server(app, host, port, certificate)
