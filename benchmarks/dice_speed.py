"""The reader's time per frame on MicroPython, beside OpenCV's blob detector on the same frames.

It needs the `bench` extra. OpenCV only finds the pips: it neither groups nor checks them.
"""

import importlib
import sys
import time
from statistics import median

import numpy as np

from benchmarks.dice_throws import calibrated
from host_tools.dice.process import Frame, ReaderProcess
from host_tools.dice.render import DOME, VIDEO, seeded_throw

FRAMES = 9


def opencv_milliseconds(frames: list[Frame]) -> float:
    cv2 = importlib.import_module("cv2")  # by name, so that the type check needs no OpenCV
    cv2.setNumThreads(1)
    detector = cv2.SimpleBlobDetector_create()
    times = []
    for frame in frames:
        image = np.frombuffer(frame.pixels, np.uint8).reshape(frame.height, frame.width)
        start = time.perf_counter()
        detector.detect(image)
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def main() -> int:
    print(f"Median ms per rendered frame, of {FRAMES}, on one core (no target)")
    for camera in (DOME, VIDEO):
        frames = [seeded_throw(seed, camera=camera)[0] for seed in range(FRAMES)]
        try:
            figures = {"OpenCV SimpleBlobDetector": opencv_milliseconds(frames)}
        except ModuleNotFoundError:
            sys.exit("This benchmark needs OpenCV: .venv/bin/pip install -e '.[bench]'")
        with ReaderProcess() as reader:
            for name, profile in (("calibrated", calibrated(reader, camera)), ("no profile", None)):
                times = [reader.read(frame, 2, profile).microseconds for frame in frames]
                figures[f"reader, {name}"] = median(times) / 1000
        for name, milliseconds in figures.items():
            print(f"{camera.width}x{camera.height} {name}: {milliseconds:.1f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
