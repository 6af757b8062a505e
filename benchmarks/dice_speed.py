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

FRAMES = 30
MOST_RATIO = 4  # calibrated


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
    print(f"Median ms per rendered frame, of {FRAMES}, on one core")
    print(f"Target: calibrated, at most {MOST_RATIO} times OpenCV")
    worst = 0.0
    for camera in (DOME, VIDEO):
        frames = [seeded_throw(seed, camera=camera)[0] for seed in range(FRAMES)]
        try:
            opencv = opencv_milliseconds(frames)
        except ModuleNotFoundError:
            sys.exit("This benchmark needs OpenCV: .venv/bin/pip install -e '.[bench]'")
        size = f"{camera.width}x{camera.height}"
        print(f"{size} OpenCV SimpleBlobDetector: {opencv:.1f}")
        with ReaderProcess() as reader:
            for name, profile in (("calibrated", calibrated(reader, camera)), ("no profile", None)):
                taken = median(reader.read(one, 2, profile).microseconds for one in frames) / 1000
                print(f"{size} reader, {name}: {taken:.1f}, {taken / opencv:.1f} times OpenCV")
                if profile:
                    worst = max(worst, taken / opencv)
    return int(worst > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
