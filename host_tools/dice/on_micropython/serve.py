"""Runs the reader for the host. In: a JSON line, then a frame's bytes. Out: a JSON line."""

import json
import sys
import time

from firmware.camera.profile import MAX_HEIGHT, MAX_WIDTH
from host_tools.unix_port.on_micropython.pip_reader import import_reader

Reader = import_reader()

SPOT = ("x", "y", "radius", "polarity")
PIP = SPOT + ("claimed",)
FACE = SPOT + ("count", "margin", "pitch", "contrast", "roundness", "ux", "uy", "vx", "vy")


def fields(things, count, names):
    return [{name: getattr(thing, name) for name in names} for thing in things[:count]]


def serve():
    camera = None
    room = memoryview(bytearray(MAX_WIDTH * MAX_HEIGHT * 3))
    greys = memoryview(bytearray(MAX_WIDTH * MAX_HEIGHT))
    while line := sys.stdin.buffer.readline():
        width, height, profile, dice, depth = json.loads(line)
        if camera != (width, height, profile):
            camera = (width, height, profile)
            reader = Reader(width, height, profile)
        frame, pixels = greys[: width * height], room[: width * height * depth]
        sys.stdin.buffer.readinto(pixels)
        start = time.ticks_us()
        if depth == 1:
            refusal = reader.read(pixels, dice)
        else:
            refusal = reader.read_colour(pixels, depth, frame, dice)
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
