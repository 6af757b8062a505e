"""Fits the cost of each flaw, and prints firmware/camera/weights.py.

Usage: python -m benchmarks.dice_weights LABELS.csv, of photos cut to one die each.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from firmware.camera import flaws
from host_tools.dice.images import load_frame
from host_tools.dice.labels import load_labels
from host_tools.dice.process import Frame
from host_tools.dice.render import VIDEO, seeded_throw
from host_tools.unix_port.interpreter import find_micropython
from host_tools.unix_port.running import micropython_command, micropython_environment

Example = tuple[Frame, list[int], float]  # and the worth of a refusal, where a right read is 1

WRONG_COST = 4
CAUTION = 50  # taken off each allowance, as a wrong read costs far more than a refusal
SHRINKAGE = 0.15
STEPS = 800
_RECORDER = Path(__file__).parent / "on_micropython" / "dice_flaws.py"
_RENDERED_SEEDS = range(2_000_000, 2_000_090)


def examples(labels: Path) -> Iterator[Example]:
    for label in load_labels(labels):
        frame = load_frame(label.path)
        yield frame, label.faces, 0.3
        # Turned, enlarged and stretched, so that the fit leans on no one camera's pixels.
        size = (round(frame.height * 1.35), round(frame.width * 1.2))
        image = Image.frombytes("L", (frame.width, frame.height), frame.pixels)
        other = image.transpose(Image.Transpose.TRANSVERSE).resize(size, Image.Resampling.BICUBIC)
        yield Frame(*size, other.tobytes()), label.faces, 0.3
    for seed in _RENDERED_SEEDS:
        yield *seeded_throw(seed, "touching"), 0.3
        if seed % 3 == 0:  # one die
            yield *seeded_throw(seed), 0.1
            yield *seeded_throw(seed, "covered"), 1
            yield *seeded_throw(seed, "glare"), 1
        if seed % 9 == 0:
            yield *seeded_throw(seed, camera=VIDEO), 0.1


def trials(frames: list[Frame]) -> list[list[list[int]]]:
    """For each frame, each face that its pips might make: the count of pips, then the flaws."""
    requests = (b"[%d, %d]\n%b" % (frame.width, frame.height, frame.pixels) for frame in frames)
    finished = subprocess.run(
        micropython_command(find_micropython(), _RECORDER),
        input=b"".join(requests),
        stdout=subprocess.PIPE,
        env=micropython_environment(),
        check=True,
    )
    return [json.loads(line) for line in finished.stdout.splitlines()]


def fit(cases: list[Example], tried: list[list[list[int]]]) -> NDArray[np.float64]:
    """Maximises the log of each frame's expected worth, by Adam, with no cost below zero."""
    table = np.array([trial for frame in tried for trial in frame])
    owner = np.repeat(np.arange(len(cases)), [len(frame) for frame in tried])
    right = np.array([count in cases[i][1] for i, count in zip(owner, table[:, 0], strict=True)])
    refusal = np.array([worth for _, _, worth in cases])
    terms = np.hstack([-table[:, 1:] / 100, 5 * np.eye(6)[table[:, 0] - 1]])
    stake = np.where(right, 1, WRONG_COST)
    prior = np.array([1.5] * flaws.COUNT + [1.5] * 6)
    weights, mean, square = prior.copy(), 0 * prior, 0 * prior
    for step in range(STEPS):
        odds = np.exp(np.clip(terms @ weights, -30, 30))
        every = 1 + np.bincount(owner, odds * stake, len(cases))
        good = refusal + np.bincount(owner, odds * right, len(cases))
        slope = terms.T @ (odds * (stake / every[owner] - right / good[owner]))
        slope += SHRINKAGE * (weights - prior)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = np.maximum(0, weights - 0.05 * (1 - step / STEPS) * mean / (square**0.5 + 1e-6))
    return weights


def source(weights: NDArray[np.float64]) -> str:
    names = [name for name in vars(flaws) if name.isupper() and name != "COUNT"]
    costs = "".join(f"    {w * 10:.0f},  # {n}\n" for n, w in zip(names, weights, strict=False))
    allowances = tuple(round(weight * 500) - CAUTION for weight in weights[flaws.COUNT :])
    return (
        '"""What flaws cost. Printed by `python -m benchmarks.dice_weights`."""\n\n'
        f"# The margin of a flawless face, from the one to the six.\nALLOWANCES = {allowances}\n\n"
        f"# The margin lost for each ten points of a flaw.\nWEIGHTS = (\n{costs})"
    )


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = list(examples(Path(sys.argv[1])))
    print(source(fit(cases, trials([frame for frame, _, _ in cases]))))
    return 0


if __name__ == "__main__":
    sys.exit(main())
