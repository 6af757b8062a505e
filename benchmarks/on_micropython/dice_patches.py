"""Reports every face that a frame's pips might make, and its patch, accepting none of them."""

import json
import sys

from firmware.camera.reader import Reader
from firmware.camera.search import FaceSearch

trials = {}


def record(search, face):
    pips = tuple(sorted(id(pip) for pip in face.pips[: face.count]))
    measures = [face.count, face.x / 16, face.y / 16, face.pitch / 16, face.roundness]
    if pips not in trials:
        search._network.cut(face, face.ux, face.uy)
        trials[pips] = measures + [face.strength // face.count], bytes(search._network.patch)


FaceSearch._judge = record
while line := sys.stdin.buffer.readline():
    width, height = json.loads(line)
    trials.clear()
    Reader(width, height).read(bytearray(sys.stdin.buffer.read(width * height)), 1)
    print(json.dumps([measures for measures, _ in trials.values()]))
    for _, patch in trials.values():
        sys.stdout.buffer.write(patch)
