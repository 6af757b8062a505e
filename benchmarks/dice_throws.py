"""How many of 10,000 rendered throws the reader gets right with the simulated camera's profile.

`--calibrate` first writes that profile anew, from ten other throws. `--casino` throws translucent,
printed dice under a reflecting dome instead, with a profile of their own.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from host_tools.dice.calibration import calibrate
from host_tools.dice.process import ReaderProcess, Settings
from host_tools.dice.profiles import load_profile, save_profile
from host_tools.dice.render import CASINO, DOME, Camera, seeded_throw
from host_tools.dice.scoring import Mark, face_lines

PROFILE = Path(__file__).parents[1] / "hw" / "dice" / "simulated.json"
THROWS = 10_000
LEAST_READ, LEAST_CASINO = 0.995, 0.95
_CALIBRATION_SEEDS = range(1_000_000, 1_000_010)


def calibrated(reader: ReaderProcess, camera: Camera = DOME) -> Settings:
    return calibrate(reader, [seeded_throw(seed, camera=camera) for seed in _CALIBRATION_SEEDS])


def marks(
    reader: ReaderProcess,
    profile: Settings | None,
    throws: int,
    trouble: str | None = None,
    camera: Camera = DOME,
) -> list[Mark]:
    thrown = (seeded_throw(seed, trouble, camera) for seed in range(throws))
    return [Mark("", faces, reader.read(frame, len(faces), profile)) for frame, faces in thrown]


def outcomes(marked: list[Mark]) -> Counter[str]:
    """Counts of "right", "wrong" and each refusal."""
    return Counter(mark.reading.reason or mark.outcome for mark in marked)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("throws", type=int, nargs="?", default=THROWS)
    parser.add_argument("--calibrate", action="store_true")
    parser.add_argument("--casino", action="store_true")
    options = parser.parse_args()
    with ReaderProcess() as reader:
        if options.calibrate:
            save_profile(PROFILE, calibrated(reader))
        camera = CASINO if options.casino else DOME
        profile = calibrated(reader, camera) if options.casino else load_profile(PROFILE)
        marked = marks(reader, profile, options.throws, camera=camera)
    print(*face_lines(marked), sep="\n")
    counts = outcomes(marked)
    right, wrong = counts.pop("right", 0), counts.pop("wrong", 0)
    share, least = right / options.throws, LEAST_CASINO if options.casino else LEAST_READ
    print(f"right: {right:,} of {options.throws:,}, {share:.2%} (target: {least:.1%} or more)")
    print(f"wrong: {wrong} (target: 0)")
    for reason, count in counts.most_common():
        print(f"refused, {reason}: {count}")
    return int(wrong > 0 or share < least)


if __name__ == "__main__":
    sys.exit(main())
