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


def report(before):
    while rig.elapsed_ms < 1000:
        yield
    heap = heap_in_use() - before
    modules = [each.__file__ for name, each in sys.modules.items() if name.startswith("firmware")]
    json.dump({"heap": heap, "modules": modules}, sys.stderr)


rig.run(report(heap_in_use()))
