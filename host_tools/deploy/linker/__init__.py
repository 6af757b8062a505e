"""Shrinks compiled modules by what only a view of the whole program can show.

The stock image keeps every name and string of a program on the heap, and mpy-cross sees one module
at a time. For the Python that subset.py allows, no pass changes what the program does, or a
traceback's modules, functions and lines.
"""

from collections.abc import Container

from host_tools.deploy.linker.constants import inline_constants
from host_tools.deploy.linker.model import LinkError, Module, Program
from host_tools.deploy.linker.names import drop_argument_names, share_private_names
from host_tools.deploy.linker.reading import MPY_VERSION, read_module
from host_tools.deploy.linker.tables import rebuild_tables
from host_tools.deploy.linker.unused import drop_unused
from host_tools.deploy.linker.writing import write_module

__all__ = ["MPY_VERSION", "LinkError", "Module", "link", "read_module", "write_module"]


def link(program: Program, short_lived: Container[str] = ()) -> None:
    """The `short_lived` modules are those that a board frees once it has started."""
    inline_constants(program)
    drop_unused(program)
    drop_argument_names(program)
    share_private_names(program)
    for name, module in program.items():
        rebuild_tables(module, interns=name not in short_lived)
