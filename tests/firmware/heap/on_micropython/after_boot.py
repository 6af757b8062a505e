"""Boots the table in a folder, and reports the modules that it loaded and the heap that it took.

The folder must have its journal already, or making one would load modules first.
"""

import gc
import json
import sys

from host_tools.simulator.rig.assembly import build_rig

rig = build_rig(sys.argv[1], saves_fram=False)
rig.link_uart = (sys.stdin.buffer, sys.stdout.buffer)  # nothing is said on either


def heap_in_use():
    gc.collect()
    return gc.mem_alloc()


def begin_a_pool_of_names():
    """The pool doubles at once, and the rig's own names would move where: so it is left out."""
    count = grown = 0
    while grown < 40_000:
        before = gc.mem_alloc()
        for each in range(100):
            hasattr(sys, f"name_{count}_{each}")
        grown = gc.mem_alloc() - before
        count += 1


def report(before):
    while rig.elapsed_ms < 1000:
        yield
    heap = heap_in_use() - before
    modules = [each.__file__ for name, each in sys.modules.items() if name.startswith("firmware")]
    json.dump({"heap": heap, "modules": modules}, sys.stderr)


begin_a_pool_of_names()
rig.run(report(heap_in_use()))
