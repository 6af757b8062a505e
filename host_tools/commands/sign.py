"""`lammer sign`: the page of odds and limits to post at a table."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import TableArgument
from host_tools.errors import UserError
from host_tools.odds import odds_of
from host_tools.report.output_files import check_outputs, write_output
from host_tools.sign.as_html import sign_as_html
from host_tools.sign.postings import STANDARD
from host_tools.table_file import load_table


def sign(
    table: TableArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write it here, not to the output."),
    ] = None,
    limits: Annotated[str, typer.Option(metavar="NAME", help="A set of limits.")] = STANDARD,
) -> None:
    """Make a printable page of a table's odds, limits and any cap."""
    config = load_table(table).config()
    page = sign_as_html(config, limits)
    for name, sheet in odds_of(config).items():
        for warning in sheet.reading.never_paid:
            print(f"Warning: {name}: {warning}", file=sys.stderr)
    if output is None:
        sys.stdout.buffer.write(page.encode())  # the page says UTF-8, whatever the terminal uses
        return
    if output.exists() and output.samefile(table):
        raise UserError(f"Writing {output} would overwrite the table file. Name another file.")
    check_outputs([output], table)
    write_output(output, page)
    print(f"Wrote {output}. Open it in a browser and print it.")
