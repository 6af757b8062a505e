"""Runs the reader for the host. In: a JSON line, then a frame's bytes. Out: a JSON line."""

import json
import sys
import time

from host_tools.unix_port.on_micropython.pip_reader import import_reader

Reader = import_reader()

SPOT = ("x", "y", "radius", "polarity")
PIP = SPOT + ("claimed",)
FACE = SPOT + ("count", "margin", "pitch", "contrast", "roundness", "ux", "uy", "vx", "vy")


def fields(things, count, names):
    return [{name: getattr(thing, name) for name in names} for thing in things[:count]]


def serve():
    camera = None
    while line := sys.stdin.buffer.readline():
        width, height, profile, dice = json.loads(line)
        if camera != (width, height, profile):
            camera = (width, height, profile)
            reader = frame = None  # so that the old and the new need not both fit the heap
            reader, frame = Reader(width, height, profile), bytearray(width * height)
        sys.stdin.buffer.readinto(frame)
        start = time.ticks_us()
        refusal = reader.read(frame, dice)
        answer = {
            "microseconds": time.ticks_diff(time.ticks_us(), start),
            "refusal": refusal,
            "faces": list(reader.faces[:dice]),
            "clutter": reader.clutter,
            "pips": fields(reader.found.pips, reader.found.count, PIP),
            "dice": fields(reader.search.faces, reader.search.count, FACE),
        }
        print(json.dumps(answer))


serve()
