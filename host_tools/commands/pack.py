"""`lammer pack`: the folder that a test laboratory asks for."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import TableArgument
from host_tools.deploy import image
from host_tools.deploy.compiler import compiled_program
from host_tools.pack.contents import pack_files
from host_tools.pack.folder import write_pack
from host_tools.table_file import load_table


def pack(
    table: TableArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new or empty folder.")
    ],
) -> None:
    """Gather a table's rules, par sheets, fault codes and hashes for a test laboratory."""
    table_file, program = load_table(table), compiled_program()
    write_pack(pack_files(table_file, program), output)
    print(f"Wrote the pack of table {table_file.table} in {output}. Start with README.txt.")
    print(f"Program: {image.program_digest(image.file_digests(program))}")
