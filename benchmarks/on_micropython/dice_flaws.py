"""Reports the flaws of every face that a frame's pips might make, accepting none of them."""

import json
import sys

from firmware.camera.inspection import Inspector
from firmware.camera.reader import Reader

trials = {}


class Recorder(Inspector):
    def _margin(self, face):
        return 0

    def passes(self, face):
        if super().passes(face):
            pips = tuple(sorted(id(pip) for pip in face.pips[: face.count]))
            trials[pips] = [face.count] + list(self.flaws)
        return False


while line := sys.stdin.buffer.readline():
    width, height = json.loads(line)
    reader = Reader(width, height)
    reader.search._inspector = Recorder(reader._picture, reader.found)
    trials.clear()
    reader.read(bytearray(sys.stdin.buffer.read(width * height)), 1)
    print(json.dumps(list(trials.values())))
