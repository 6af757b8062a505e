"""Reads each frame of a file with the heap locked."""

import gc
import json
import sys

import micropython

from host_tools.unix_port.on_micropython.pip_reader import import_reader

Reader = import_reader()
width, height, dice = (int(word) for word in sys.argv[2:5])
with open(sys.argv[5]) as file:
    profile = json.load(file)
frame = bytearray(width * height)
colour = bytearray(2 * len(frame))
gc.collect()
before = gc.mem_alloc()
reader = Reader(width, height, profile)
gc.collect()
report = {"bytes": gc.mem_alloc() - before, "reads": [], "changed": False}
refusal = 0  # a new global would allocate
with open(sys.argv[1], "rb") as file:
    while file.readinto(frame):
        copy = bytes(frame)
        grey = memoryview(colour)[: len(frame)]
        micropython.heap_lock()
        reader.read_colour(colour, 2, grey, dice)
        refusal = reader.read(frame, dice)
        micropython.heap_unlock()
        report["reads"].append([refusal, list(reader.faces)])
        report["changed"] |= copy != frame
report["bad_requests"] = [
    reader.read(frame, 0),
    reader.read(frame, 4),
    reader.read(memoryview(frame)[1:], 1),
]
print(json.dumps(report), file=sys.stderr)
