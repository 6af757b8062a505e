"""How long `lammer --version` takes, beside a Python that does nothing."""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS = 30
MOST_TIMES = 3
BARE = [sys.executable, "-c", "pass"]
LAMMER = [str(Path(sys.executable).with_name("lammer")), "--version"]


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(command: list[str]) -> dict[str, float]:
    wall, cpu = time.perf_counter(), children_cpu()
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    return {"wall": time.perf_counter() - wall, "CPU": children_cpu() - cpu}


def main() -> int:
    # In turns, so that a busy machine slows both alike.
    runs = [(seconds(BARE), seconds(LAMMER)) for _ in range(RUNS)]
    missed = False
    for clock in ("wall", "CPU"):
        bare, lammer = (median(run[clock] for run in side) for side in zip(*runs, strict=True))
        print(
            f"{clock} time: bare Python {bare * 1000:.0f} ms, lammer --version {lammer * 1000:.0f} "
            f"ms, {lammer / bare:.1f} times (target: at most {MOST_TIMES})"
        )
        missed |= lammer > MOST_TIMES * bare
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
