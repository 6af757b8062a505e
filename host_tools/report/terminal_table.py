"""A report's table on a terminal. Its cells are text, never markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text


def terminal_table(
    headings: Sequence[str], groups: Iterable[Sequence[Sequence[str]]], ends_in_words: bool = False
) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    # Folded where it is narrow, because a figure cut short reads as another figure.
    table.add_column(headings[0], overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    if ends_in_words:
        table.columns[-1].justify = "left"
    for rows in groups:
        for row in rows:
            table.add_row(*map(Text, row))
        table.add_section()
    yield Text()
    yield table
