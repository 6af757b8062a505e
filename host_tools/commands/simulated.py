"""The virtual table that both `lammer sim` and `lammer serve --sim` run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from host_tools.files.resources import HW
from host_tools.store.keys import KeyStore
from host_tools.table_file import TableFile, load_table
from host_tools.table_file.catalog import GAMES

if TYPE_CHECKING:
    from fastapi import FastAPI


def table_or_game(table: str) -> TableFile:
    """`table` is a table file, or else the name of a game."""
    is_built_in = table in GAMES and not Path(table).is_file()
    return load_table(HW / "tables" / f"{table}.toml" if is_built_in else table)


@contextmanager
def simulated_app(
    table: str, state: Path | None, keys: KeyStore, micropython: Path | None = None
) -> "Iterator[FastAPI]":
    # The other commands should not wait for the web server's imports.
    from host_tools.web.virtual.serving import virtual_app
    from host_tools.web.virtual.state import claim, default_folder

    file = table_or_game(table)
    with (
        claim(state or default_folder(file.table)) as folder,
        virtual_app(file, folder, keys, micropython) as app,
    ):
        print(f"Table {file.table}, simulated, is kept in {folder.path}")
        yield app
