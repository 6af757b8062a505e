"""`lammer layout`: a table's lamps in wiring order, as a layout file."""

from host_tools.commands.options import TableArgument
from host_tools.table_file import load_table
from host_tools.table_file.layout_text import layout_text


def layout(table: TableArgument) -> None:
    """Print a table's lamps in wiring order, as a layout file to keep or change."""
    print(layout_text(load_table(table)))
