"""Puts a virtual table, its host and their pages together."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI

from host_tools.store.keys import KeyStore
from host_tools.table_file import TableFile
from host_tools.web.app import create_app
from host_tools.web.site import Site
from host_tools.web.virtual.routes import PATH, table_router
from host_tools.web.virtual.scene import Scene
from host_tools.web.virtual.state import StateFolder
from host_tools.web.virtual.table import VirtualTable


@contextmanager
def virtual_app(
    file: TableFile, state: StateFolder, keys: KeyStore, micropython: Path | None = None
) -> Iterator[FastAPI]:
    with ExitStack() as running:
        table = running.enter_context(closing(VirtualTable(file, state, micropython)))
        keys.add(table.key)
        site = running.enter_context(closing(Site(state.database, keys, state.path)))
        host = site.add_table("simulator", table.cable.open)
        scene = running.enter_context(closing(Scene(table, host, state.database)))
        app = create_app(site, [table_router(scene)])
        app.state.links.insert(0, ("Table", PATH))
        app.state.links.append(("Sign", f"/sign/{quote(file.table)}"))
        yield app
