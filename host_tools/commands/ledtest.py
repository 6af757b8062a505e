"""`lammer ledtest`: test one strip of a table's layout from a Raspberry Pi."""

import time
from typing import Annotated

import typer

from host_tools.commands.options import TableArgument
from host_tools.ledtest.frames import bench_frames
from host_tools.ledtest.pi_strip import pi_strip
from host_tools.table_file import load_table


def ledtest(
    table: TableArgument,
    strip: Annotated[int, typer.Option(metavar="N", help="The layout's strip, 0 to 4.")] = 0,
    pin: Annotated[str, typer.Option(metavar="NAME", help="The Pi's data pin.")] = "D18",
    hold_ms: Annotated[
        int, typer.Option(min=0, max=60_000, metavar="MS", help="How long each step shows.")
    ] = 750,
) -> None:
    """Light a strip from a Raspberry Pi: four colours, then each lamp in turn, by name."""
    frames = bench_frames(load_table(table), strip)
    with pi_strip(pin, len(frames[0].pixels)) as send:
        for frame in frames:
            send(frame.pixels)
            print(frame.caption, flush=True)
            time.sleep(hold_ms / 1000)
