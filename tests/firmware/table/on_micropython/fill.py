"""Fills the saved journal until a given number of bytes is free, with no host."""

import sys

from host_tools.simulator.rig.inside import Inside

inside = Inside(sys.argv[1])


def fill():
    from firmware import commands

    table = inside.table
    level = getattr(table.reserve, sys.argv[2]) + int(sys.argv[3])
    while table.journal.free() >= level:
        assert table.note(commands.CLOCK)
    table.checkpoint()
    with open(sys.argv[1] + "/fram.bin", "wb") as file:
        file.write(inside.rig.bench.fram.cells)
    print(table.journal.number, file=sys.stderr)
    return
    yield


inside.rig.run(fill())
