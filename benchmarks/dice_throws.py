"""How many of 10,000 rendered throws the reader gets right with the simulated camera's profile.

`--calibrate` first writes that profile anew, from ten other throws.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from host_tools.dice.calibration import calibrate
from host_tools.dice.process import ReaderProcess, Settings
from host_tools.dice.profiles import load_profile, save_profile
from host_tools.dice.render import DOME, Camera, seeded_throw

PROFILE = Path(__file__).parents[1] / "hw" / "dice" / "simulated.json"
THROWS = 10_000
LEAST_READ = 0.995
_CALIBRATION_SEEDS = range(1_000_000, 1_000_010)


def calibrated(reader: ReaderProcess, camera: Camera = DOME) -> Settings:
    return calibrate(reader, [seeded_throw(seed, camera=camera) for seed in _CALIBRATION_SEEDS])


def outcomes(
    reader: ReaderProcess,
    profile: Settings | None,
    throws: int,
    trouble: str | None = None,
    camera: Camera = DOME,
) -> Counter[str]:
    """Counts of "right", "wrong" and each refusal."""
    counts = Counter[str]()
    for seed in range(throws):
        frame, faces = seeded_throw(seed, trouble, camera)
        reading = reader.read(frame, len(faces), profile)
        counts[reading.reason or ("right" if reading.faces == faces else "wrong")] += 1
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("throws", type=int, nargs="?", default=THROWS)
    parser.add_argument("--calibrate", action="store_true")
    options = parser.parse_args()
    with ReaderProcess() as reader:
        if options.calibrate:
            save_profile(PROFILE, calibrated(reader))
        counts = outcomes(reader, load_profile(PROFILE), options.throws)
    right, wrong = counts.pop("right", 0), counts.pop("wrong", 0)
    share = right / options.throws
    print(f"right: {right:,} of {options.throws:,}, {share:.2%} (target: {LEAST_READ:.1%} or more)")
    print(f"wrong: {wrong} (target: 0)")
    for reason, count in counts.most_common():
        print(f"refused, {reason}: {count}")
    return int(wrong > 0 or share < LEAST_READ)


if __name__ == "__main__":
    sys.exit(main())
