"""How long `lammer odds` takes over Replay, and to refuse a wager that is past the bound."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

RUNS = 3
MOST_SECONDS = 10
REPLAY_EDGE = "24.8064%"  # as Wizard of Odds publishes it

# Each marker's one need, and its odds to 1.
REPLAY = {
    f"point {point} x{times}": odds
    for low, awards in ((4, (120, 1000)), (5, (95, 500)), (6, (70, 100)))
    for point in (low, 14 - low)
    for times, odds in zip((3, 4), awards, strict=True)
}
# Every total six times, each for an award of its own, has tens of millions of states.
TOO_LARGE = {f"{total} x6": 20 + total for total in range(2, 13) if total != 7}


def table_text(awards: dict[str, int]) -> str:
    markers = ", ".join(f'm{number} = ["{need}"]' for number, need in enumerate(awards))
    pays = ", ".join(f'm{number} = "{odds} to 1"' for number, odds in enumerate(awards.values()))
    return (
        'table = "T"\ngame = "craps"\nspots = 8\n[wagers.own]\nopens = "new-shooter"\n'
        f'ends = "seven-out"\nmin = 1\nmax = 5\nmarkers = {{ {markers} }}\npays = {{ {pays} }}\n'
    )


def timed(what: str, awards: dict[str, int], *options: str) -> tuple[float, Any]:
    """The whole command's seconds, and the house edge that it gave."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.toml")
        table.write_text(table_text(awards))
        command = [str(Path(sys.executable).with_name("lammer")), "odds", str(table), "--json"]
        for _ in range(RUNS):
            start = time.perf_counter()
            printed = subprocess.check_output([*command, *options], timeout=600)
            times.append(time.perf_counter() - start)
    edge = json.loads(printed)["own"]["house_edge"]
    edge = edge and f"{edge:.4%}"
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{what}: {median(times):.1f} s, edge {edge or 'refused'}, peak so far {peak} MB")
    return median(times), edge


def main() -> int:
    timed("Replay, a million simulated", REPLAY, "--simulate")
    seconds, edge = timed("Replay, exact", REPLAY)
    seconds_to_refuse, no_edge = timed("Past the bound", TOO_LARGE)
    print(f"Target: {REPLAY_EDGE} and the refusal, each in under {MOST_SECONDS} s")
    is_right = (edge, no_edge) == (REPLAY_EDGE, None)
    return int(not is_right or max(seconds, seconds_to_refuse) >= MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
