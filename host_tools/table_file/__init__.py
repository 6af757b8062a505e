"""A table file: one table's game, wagers, limits and hardware. See docs/table-file.md."""

from host_tools.table_file.loading import load_table
from host_tools.table_file.table import TableFile

__all__ = ["TableFile", "load_table"]
